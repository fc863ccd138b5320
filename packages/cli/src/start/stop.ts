const DEADLINE_SECONDS = 45;

/**
 * Aborts when the process is asked to stop. A repeated signal does not hurry it, since a package manager passes
 * Ctrl-C on to a child that has had it already. A deadline does.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => controller.abort());
  if (isShard()) {
    process.on('disconnect', () => controller.abort());
    // discord.js goes on reporting to a manager that has hung up.
    process.on('error', () => controller.abort());
    if (!process.connected) controller.abort();
  }
  void whenAborted(controller.signal).then(() => setTimeout(giveUp, DEADLINE_SECONDS * 1000).unref());
  return controller.signal;
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));
}

/** Whether a `ShardingManager` started this process. */
export function isShard(): boolean {
  return process.env.SHARDING_MANAGER === 'true' && process.send !== undefined;
}

function giveUp(): void {
  console.error(`stageflag: Still not stopped after ${DEADLINE_SECONDS} s, so exiting now. Stored turns are safe.`);
  process.exit(1);
}
