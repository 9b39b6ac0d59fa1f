"""Precompiled statements for a tap and a poll, which run on the driver itself.

SQLAlchemy's work around such a small statement costs ten times what the statement does.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Delete, Dialect, Insert, PoolProxiedConnection, Select, Update

Convert = Callable[[Any], Any]


class _Compiled(NamedTuple):
    sql: str
    constants: Mapping[str, Any]
    going_in: dict[str, Convert]
    coming_out: list[Convert | None]


def _converted(convert: Convert | None, value: Any) -> Any:
    return convert(value) if convert else value


class Prepared:
    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete) -> None:
        self._statement = statement
        self._compiled: dict[str, _Compiled] = {}

    def within(self, connection: Connection, **values: Any) -> list[Any]:
        try:
            return self.run(connection.connection, connection.dialect, values)
        except connection.dialect.loaded_dbapi.OperationalError:
            connection.invalidate()  # It may be dead, and then even a rollback would fail.
            raise

    def run(
        self, pooled: PoolProxiedConnection, dialect: Dialect, values: Mapping[str, Any]
    ) -> list[Any]:
        if not (compiled := self._compiled.get(dialect.name)):
            compiled = self._compiled[dialect.name] = self._compile(dialect)
        sent = {**compiled.constants, **values}
        for name, convert in compiled.going_in.items():
            sent[name] = convert(sent[name])
        cursor = pooled.cursor()
        cursor.execute(compiled.sql, sent)
        return [
            tuple(map(_converted, compiled.coming_out, row))
            for row in (cursor.fetchall() if compiled.coming_out else ())
        ]

    def _compile(self, dialect: Dialect) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        going_in = {
            n: b.type.dialect_impl(dialect).bind_processor(dialect) for n, b in binds.items()
        }
        return _Compiled(
            compiled.string,
            {name: bind.value for name, bind in binds.items() if bind.value is not None},
            {name: convert for name, convert in going_in.items() if convert},
            [
                column.type.dialect_impl(dialect).result_processor(dialect, None)
                for column in self._statement.exported_columns
            ],
        )
