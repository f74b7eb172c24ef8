export interface Disposable {
  dispose(): void;
}

export interface CachedFile<T> {
  loaded: Promise<T>;
  /** Keeps the file until the returned function is called. */
  retain(): () => void;
}

/** Loads each URL once for all its users, and frees it after the last. The shared renderer outlives them, so nothing else would. */
export class FileCache<T extends Disposable> {
  private readonly files = new Map<string, CachedFile<T>>();

  constructor(private readonly load: (url: string) => Promise<T>) {}

  get(url: string): CachedFile<T> {
    const file = this.files.get(url) ?? this.open(url);
    this.files.set(url, file);
    return file;
  }

  private open(url: string): CachedFile<T> {
    let users = 0;
    const forget = () => {
      if (this.files.get(url) === file) this.files.delete(url);
    };
    const freeIfUnused = () => {
      if (users > 0) return;
      forget();
      file.loaded.then((value) => value.dispose(), forget);
    };
    const file: CachedFile<T> = {
      loaded: this.load(url),
      retain() {
        users++;
        return () => {
          users--;
          // The next user may arrive within the same commit.
          queueMicrotask(freeIfUnused);
        };
      },
    };
    // A failure is not kept, so that a later user tries again.
    file.loaded.catch(forget);
    return file;
  }
}
