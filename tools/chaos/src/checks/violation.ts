/** Every way in which a run can fail, in the order of the report. */
export const VIOLATIONS = [
  'lost',
  'duplicated',
  'reordered',
  'misplaced',
  'not-written-but-there',
  'never-sent',
  'skipped',
  'wrong-dead-letter',
  'handled-out-of-order',
  'handled-twice',
  'misread',
  'early-commit',
  'two-owners',
  'torn-transaction',
  'aborted-but-visible',
  'aborted-read',
  'not-copied-once',
  'held-up',
  'stalled',
  'crashed',
] as const;

export type Violation = readonly [kind: (typeof VIOLATIONS)[number], text: string];
