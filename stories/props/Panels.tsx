import type { ReactNode } from 'react';

/** Pictures to compare, in a grid. */
export function Panels({ columns, children }: { columns: number; children: ReactNode }) {
  const gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
  return <div style={{ display: 'grid', gridTemplateColumns, gap: '14px 1%', maxWidth: 800, margin: 'auto', font: '13px/1.4 system-ui, sans-serif' }}>{children}</div>;
}

export function Panel({ title, note, children }: { title: string; note?: ReactNode; children: ReactNode }) {
  return (
    <figure style={{ margin: 0 }}>
      {children}
      <figcaption style={{ marginTop: 5 }}>
        <b>{title}</b>
        <div>{note}</div>
      </figcaption>
    </figure>
  );
}
