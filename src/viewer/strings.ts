/** All that a viewer says, to screen readers alone. */
export interface ViewerStrings {
  /**
   * What kind of thing it is, when it can be orbited. Also its name if it has no `alt`.
   * @default '3D viewer'
   */
  role: string;
  /** @default 'Use the arrow keys to turn it, and plus and minus to zoom.' */
  instructions: string;
  /** @default 'Loading the 3D view.' */
  loading: string;
  /** @default 'The 3D view is ready.' */
  ready: string;
  /** @default 'The 3D view is not available.' */
  failed: string;
}

export const withEnglish = ({
  role = '3D viewer',
  instructions = 'Use the arrow keys to turn it, and plus and minus to zoom.',
  loading = 'Loading the 3D view.',
  ready = 'The 3D view is ready.',
  failed = 'The 3D view is not available.',
}: Partial<ViewerStrings> = {}): ViewerStrings => ({ role, instructions, loading, ready, failed });
