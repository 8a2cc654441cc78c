import { getGlobalDispatcher, fetch as undiciFetch } from 'undici';

/** A local model on a busy CPU says nothing until it has the whole answer. */
export const LONGEST_CALL_MS = 60 * 60 * 1000;

/** `fetch`, without the five minutes after which Node's own gives up. It keeps any proxy that Node was given. */
export const patientFetch: typeof fetch = (url, init) => {
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (request, handler) =>
      dispatch({ ...request, headersTimeout: LONGEST_CALL_MS, bodyTimeout: LONGEST_CALL_MS }, handler),
  );
  return (undiciFetch as unknown as typeof fetch)(url, { ...init, dispatcher } as unknown as RequestInit);
};
