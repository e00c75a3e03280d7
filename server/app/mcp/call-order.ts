/** How long a read waits for the writes before it. A long layout or import must not hold up every answer. */
const READ_PATIENCE_MILLISECONDS = 500;

/** Keeps the calls of one session in the order in which they came, though the client waits for no reply. */
export class CallOrder {
  /** Settles when the last write has ended. Undefined while none is under way. */
  private last?: Promise<void>;
  private isKnownLong = false;

  write<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last ? this.last.then(work) : work();
    if (!this.last) this.isKnownLong = false;
    const end = (): void => {
      this.isKnownLong = false;
      if (this.last === last) this.last = undefined;
    };
    const last = (this.last = result.then(end, end));
    return result;
  }

  /** A client that has been sent progress knows that its call goes on, so what it reads now is not meant to follow that. */
  noteProgress(): void {
    this.isKnownLong = true;
  }

  read<T>(work: () => Promise<T>): Promise<T> {
    const { last } = this;
    if (!last || this.isKnownLong) return work();
    return new Promise((resolve, reject) => {
      let started = false;
      const start = (): void => {
        if (!started) work().then(resolve, reject);
        started = true;
        clearTimeout(timer);
      };
      const timer = setTimeout(start, READ_PATIENCE_MILLISECONDS);
      void last.then(start);
    });
  }
}
