import type { ColumnDefinitionBuilder } from 'kysely';

export const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();
export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
