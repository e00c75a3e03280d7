/** Long work that yields wherever it may be paused. */
export type Work<T> = Generator<void, T, void>;

export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
