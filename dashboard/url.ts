import { useSearchParams } from 'wouter';

type Query = Record<string, string | number | boolean | string[] | null | undefined>;

/** A path whose every value is one part of it, whatever the name holds: url`/runs/${run}`. */
export function url(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** What is empty, false or unknown is left out, and a list repeats its name. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => (each || each === 0 ? [[name, String(each)]] : [])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** State that lives in the address, so that every view can be linked to. It is empty where the address has none. */
export function useQueryValue(name: string): [value: string, set: (value: string) => void] {
  const [[value = ''], set] = useQueryList(name);
  return [value, (next) => set(next ? [next] : [])];
}

/** As `useQueryValue`, for a name that may be repeated. */
export function useQueryList(name: string): [values: string[], set: (values: string[]) => void] {
  const [query, setQuery] = useSearchParams();
  const set = (values: string[]): void => {
    const next = new URLSearchParams(location.search);
    next.delete(name);
    for (const value of values) next.append(name, value);
    setQuery(next, { replace: true });
  };
  return [query.getAll(name), set];
}
