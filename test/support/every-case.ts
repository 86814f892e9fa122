/** CI has 15 minutes, so by default the longest sweeps run a fixed sample. See CONTRIBUTING.md. */
export const isEveryCase = Boolean(process.env.TEST_EVERY_CASE);

export function oneIn<Case>(step: number, cases: readonly Case[], isAlwaysRun = (_case: Case) => false) {
  return cases.filter((it, at) => isEveryCase || at % step === 0 || isAlwaysRun(it));
}
