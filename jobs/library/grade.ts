import type { Grade } from '../../graders/result.js';
import { type GradeFolderOptions, gradeFolder } from '../grade-folder.js';
import { checkOptions } from './options.js';

export type GradeOptions = GradeFolderOptions;

/** Grades the candidate in a folder against a corpus, given by catalog name or path. */
export async function grade(corpus: string, folder: string, options: GradeOptions = {}): Promise<Grade> {
  checkOptions('grade', options);
  return await gradeFolder(corpus, folder, options);
}
