import { type JSX, render } from 'preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import type { PageReply, PageRequest } from '../requests.ts';
import { Channel } from './channel.tsx';
import { FormDialog, PromptDialog, TestDialog } from './dialogs.tsx';
import { Header } from './header.tsx';
import { Inspector } from './inspector.tsx';
import { Act, type Ask, ask, useView } from './link.ts';

function App(): JSX.Element {
  const { view, online } = useView();
  const [{ error, form, prompt, test }, setReply] = useState<PageReply>({});
  const [inspecting, setInspecting] = useState(false);
  const dismiss = (): void => setReply({});
  const newest = useRef<PageRequest>();
  const act = useCallback<Ask>(async (request) => {
    newest.current = request;
    const reply = await ask(request);
    // A slow answer with nothing to show must not close what a later one has opened.
    if (newest.current !== request && Object.keys(reply).length === 0) return reply;
    // A modal stays open behind an error, with what was typed into it.
    setReply((before) => (reply.error ? { ...before, error: reply.error } : reply));
    return reply;
  }, []);
  useEffect(() => {
    if (view) document.title = `${view.scene.name} · stageflag`;
  }, [view?.scene.name]);

  if (!view) return <p class="empty">{online ? 'Raising the curtain…' : 'The playground is not running.'}</p>;
  return (
    <Act.Provider value={act}>
      <Header view={view} inspecting={inspecting} onInspect={setInspecting} />
      {!online && (
        <p class="alarm" role="alert">
          The playground has stopped. This page reconnects when it runs again.
        </p>
      )}
      {view.scene.loadError && (
        <div class="alarm" role="alert">
          <strong>The last save did not load, so the version before it is still in play.</strong>
          <pre>{view.scene.loadError}</pre>
        </div>
      )}
      <main class={inspecting ? 'inspecting' : undefined}>
        <Channel view={view} />
        <Inspector view={view} />
      </main>
      {error && !form && (
        <div class="toast" role="alert">
          <span>{error}</span>
          <button type="button" aria-label="Dismiss" onClick={dismiss}>
            ✕
          </button>
        </div>
      )}
      {form && <FormDialog key={form.id} form={form} error={error} onClose={dismiss} />}
      {prompt && <PromptDialog prompt={prompt} onClose={dismiss} />}
      {test && <TestDialog test={test} onClose={dismiss} />}
    </Act.Provider>
  );
}

render(<App />, document.body);
