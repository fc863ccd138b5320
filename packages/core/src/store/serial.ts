/** Runs jobs one after another, whether or not the earlier ones fail. */
export type Serial = <Result>(job: () => Promise<Result>) => Promise<Result>;

export function serial(): Serial {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/** Calls for `save` that come while it runs share the next run. Each resolves after a run that began after the call. */
export function coalesced(save: () => Promise<void>): () => Promise<void> {
  const inOrder = serial();
  let next: Promise<void> | undefined;
  return () => {
    next ??= inOrder(() => {
      next = undefined;
      return save();
    });
    return next;
  };
}
