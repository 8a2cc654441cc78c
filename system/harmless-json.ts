/** In the output of `JSON.stringify`: an escaped backslash, a lone surrogate, or what it leaves raw and should not. */
const AWKWARD = /\\\\|\\ud[89a-f]..|[\x7f-\x9f\u2028\u2029\p{Bidi_Control}]/gu;

/**
 * JSON and a newline, which any reader takes and no terminal obeys. Strict readers refuse a lone surrogate, so that
 * becomes U+FFFD.
 */
export function harmlessJson(value: unknown, indent?: number): string {
  const text = JSON.stringify(value, null, indent).replace(AWKWARD, (found) => {
    if (found.length === 1) return `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return found === '\\\\' ? found : '\ufffd';
  });
  return `${text}\n`;
}
