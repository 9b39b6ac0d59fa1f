// See table.d.ts.
export {};
