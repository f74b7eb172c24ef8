import { useEffect, useLayoutEffect, useState } from 'react';
import { useController } from '../control/context';
import { toError } from '../control/Problems';
import { useProblem } from '../control/useProblem';
import type { CachedFile, Disposable, FileCache } from './FileCache';

const SHOWN_DATA_URL_LENGTH = 60;
/** All that Chromium, Firefox and Safari tell a page of a request that got no answer. */
const REFUSED = /^(Failed to fetch|NetworkError|Load failed)/;

function loadError(owner: string, url: string, cause: unknown): Error {
  const shown = url.startsWith('data:') ? `${url.slice(0, SHOWN_DATA_URL_LENGTH)}…` : url;
  const { message } = toError(cause);
  const hint = REFUSED.test(message) ? ' (the network is down, or the server does not allow this origin by CORS)' : '';
  return Object.assign(new Error(`${owner}: could not load ${shown}: ${message}${hint}`, { cause }), { url });
}

/** The last file that loaded, which is that of `url` once it has. The controller hears of the wait, and of a failure. */
export function useLoad<T extends Disposable>(owner: string, cache: FileCache<T>, url: string): T | undefined {
  const controller = useController(owner);
  const [shown, setShown] = useState<{ file: CachedFile<T>; value: T }>();
  const [outcome, setOutcome] = useState<{ url: string; error?: Error }>();

  useEffect(() => {
    let wanted = true;
    const file = cache.get(url);
    const release = file.retain();
    file.loaded.then(
      (value) => {
        if (!wanted) return;
        setShown({ file, value });
        setOutcome({ url });
      },
      (cause) => wanted && setOutcome({ url, error: loadError(owner, url, cause) }),
    );
    return () => {
      wanted = false;
      release();
    };
  }, [owner, cache, url]);

  useEffect(() => shown?.file.retain(), [shown]);

  // The wait ends in the commit that puts the file into the scene, so no frame sees one without the other.
  const waiting = outcome?.url !== url;
  useLayoutEffect(() => (waiting ? controller.beginLoad() : undefined), [controller, waiting]);
  useProblem(controller, waiting ? undefined : outcome.error);
  return shown?.value;
}
