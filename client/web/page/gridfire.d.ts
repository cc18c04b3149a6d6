// Describes gridfire.js, which Emscripten writes. client/web/main.cpp defines what it exports.

export interface FileSystem {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: string | Uint8Array): void;
  utime(path: string, accessed: number, modified: number): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
  ErrnoError: new (code: number) => Error;
}

export interface PageGame {
  /** Draws a frame. Returns false once the player has quit. */
  step(): boolean;
  /** Returns the milliseconds until the next input is due. */
  stepBetweenFrames(): number;
  stepUnseen(): void;
  /** Returns what is wrong with the link, or nothing. */
  openLink(url: string): string;
  openFile(name: string, bytes: Uint8Array): void;
  warn(text: string): void;
  showServerList(): void;
  leave(): void;
  describe(): object;
}

export interface FeelProbe {
  step(): void;
  stepBetweenFrames(): number;
  report(): Record<string, number>;
}

export interface GameModule {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  PageGame: new () => PageGame;
  FeelProbe: new (link: string) => FeelProbe;
  verifyReplay(file: Uint8Array): {verified: boolean; reason: string; ticks: number; state_hash: string};
  largestDroppedFile: number;
}

export default function instantiate(settings: {
  glue: object;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<GameModule>;
