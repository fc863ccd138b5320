import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PageReply, PageRequest } from '../requests.ts';
import type { View } from '../view.ts';

export type Ask = (request: PageRequest) => Promise<PageReply>;

/** Never rejects: a failure is the reply's `error`. */
export async function ask(request: PageRequest): Promise<PageReply> {
  try {
    const response = await fetch('/ask', { method: 'POST', body: JSON.stringify(request) });
    return response.status === 413 ? { error: 'That is too long to send.' } : await response.json();
  } catch {
    return { error: 'The playground is not running. Start it again with "stageflag play".' };
  }
}

/** An `ask` that also shows the reply's error, modal, prompt or test. */
export const Act = createContext<Ask>(ask);

export function useView(): { view?: View; online: boolean } {
  const [view, setView] = useState<View>();
  const [online, setOnline] = useState(true);
  useEffect(() => {
    const source = new EventSource('/view');
    source.onmessage = ({ data }) => setView((before) => ({ ...before, ...JSON.parse(data) }));
    source.onopen = () => setOnline(true);
    source.onerror = () => setOnline(false);
    return () => source.close();
  }, []);
  return { view, online };
}
