/** How an attempt at output prediction did. Its score is `correct / asked`, and it has none where `asked` is 0. */
export type PredictionScore = {
  correct: number;
  /** Those that the model replied to. */
  asked: number;
  /** How many of those would be right by always giving each probe's commonest answer. */
  baseline: number;
  /** These two are not scored: their C did not fit the model's context, or a limit came first. */
  tooLong: number;
  unasked: number;
};
