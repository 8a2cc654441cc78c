export type { Counterexample, Grade, ProbeResult, Progress, Verdict } from './graders/result.js';
export { type GradeFolderOptions as GradeOptions, gradeFolder as grade } from './jobs/grade-folder.js';
export { EvaluatorError, InputError } from './system/errors.js';
