"""The few statements of a tap and a poll. They are compiled once and run on the driver itself,
because SQLAlchemy's work around such a small statement costs ten times what the statement does.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Dialect, Insert, PoolProxiedConnection, Select, Update

Convert = Callable[[Any], Any]


class _Compiled(NamedTuple):
    sql: str
    constants: Mapping[str, Any]
    going_in: dict[str, Convert]
    coming_out: list[Convert | None]


class Prepared:
    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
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
        cursor, sent = pooled.cursor(), {**compiled.constants, **values}
        cursor.execute(compiled.sql, sent | {n: f(sent[n]) for n, f in compiled.going_in.items()})
        return [
            tuple(
                f(value) if f else value for f, value in zip(compiled.coming_out, row, strict=True)
            )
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
