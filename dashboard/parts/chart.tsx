import { type PlotOptions, plot } from '@observablehq/plot';
import { type ReactNode, useEffect, useRef, useState } from 'react';

type Props = {
  /** What it shows, for whoever cannot see it. */
  label: string;
  /** It is drawn again whenever this is a new object. */
  options: PlotOptions;
};

/** For one line or dot for each entrant. */
export const SERIES: string[] = Array.from({ length: 8 }, (_, index) => `var(--series-${index + 1})`);

/** An Observable Plot as wide as the space that it has. Colours are CSS variables, so that it follows the theme. */
export function Chart({ label, options }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (width === 0) return;
    const drawing = plot({ width, height: 280, ...options });
    // The label speaks for it. Plot's own labels, on groups without a role, are invalid ARIA.
    drawing.setAttribute('aria-hidden', 'true');
    holder.current?.replaceChildren(drawing);
  }, [options, width]);
  return (
    <div ref={holder} className="chart" role="img" aria-label={label} style={{ minHeight: options.height ?? 280 }} />
  );
}
