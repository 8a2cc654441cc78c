export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return value instanceof Object && !Array.isArray(value);
}

export function jsonOrNothing(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
