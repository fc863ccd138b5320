import { once } from 'node:events';
import { type PageOptions, servePage } from './browser/server.ts';
import { harmless, paint } from './terminal/paint.ts';
import { runTerminal } from './terminal/terminal.ts';
import { UNDERSTUDY_NOTICE } from './understudy/notice.ts';
import { openWorkbench, type WorkbenchOptions } from './workbench/workbench.ts';

type PlayOptions = Omit<WorkbenchOptions, 'report'> & {
  /** Without it, only the terminal shows the channel. */
  page?: PageOptions;
};

function report(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[J' : ''}${harmless(text)}\n`);
}

/** Plays a scenario in the terminal and the browser until the author is done, and gives the exit code. */
export async function play({ page, ...options }: PlayOptions): Promise<number> {
  const workbench = await openWorkbench({ ...options, report });
  try {
    const server = page && (await servePage(workbench, page));
    const banner = [
      `${paint('bold', `Playing ${workbench.status.scenario.name}`)} as Ana, the game master. Type to speak, or :help.`,
      server && `Channel and inspector: ${paint('underline', server.url)}`,
      workbench.status.understudy && paint('dim', UNDERSTUDY_NOTICE),
    ];
    console.log(`${banner.filter(Boolean).join('\n')}\n`);
    const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    const done = await Promise.race([runTerminal(workbench), interrupted]);
    if (!done && server) {
      report('No lines were piped in, so the page is served until Ctrl+C.');
      await interrupted;
    }
    server?.close();
    return workbench.status.modelFailed && !process.stdin.isTTY ? 1 : 0;
  } finally {
    await workbench.close();
  }
}
