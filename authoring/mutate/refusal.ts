import { InputError } from '../../system/errors.js';

/** A variant that is the original over again, or that does not behave as it does. */
export class Refusal extends InputError {}

/** The recipe found nothing to rewrite, which a batch can pass over. */
export class Unchanged extends Refusal {}
