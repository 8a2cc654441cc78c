/** The keys of the large providers, a bearer token, and a JSON web token. */
const KEY_SHAPES =
  /(?<![\w-])(c?sk-[\w-]{16,}|(gsk_|hf_|fw_|ghp_|xai-|pplx-)[A-Za-z0-9]{20,}|(nvapi-|AIza)[\w-]{30,}|Bearer +(?!\$)\S{8,}|eyJ[\w-]{10,}\.[\w.-]+)/g;

const HIDDEN = '[the key]';
/** A shorter value is no key, and replacing every `1` would wreck a text. */
export const SHORTEST_SECRET = 8;

export function looksLikeKey(text: string): boolean {
  return text.search(KEY_SHAPES) >= 0;
}

/** Whether a header or query parameter of this name is one that carries a key. */
export function namesKey(name: string): boolean {
  return /key|token(?!s)|auth|secret|password|cookie|^(sig|code)$/i.test(name);
}

export function withoutKeyShapes(text: string): string {
  return text.replace(KEY_SHAPES, HIDDEN);
}

export function withoutKey(text: string, key: string | undefined): string {
  return key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, HIDDEN) : text;
}

/** Local servers are given keys such as `placeholder` or `12345678`. To hide one in a model's code would break it. */
export function isMadeUp(key: string): boolean {
  return /^\w{1,15}$/.test(key);
}
