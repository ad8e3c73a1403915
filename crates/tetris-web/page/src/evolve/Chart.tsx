// Lines over the generations.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { brief, rounded } from "../figures.ts";

export interface Curve {
  name: string;
  /** One for each of the chart's generations. */
  values: (number | null)[];
}

interface Props {
  title: string;
  unit: string;
  generations: number[];
  /** The last generation that there is room for. */
  end: number;
  curves: Curve[];
}

const HEIGHT = 150;
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 12, 10, 22];

/** About `count` round numbers, from at most `low` to at least `high`. */
function ticks(low: number, high: number, count: number, least = 0): number[] {
  const rough = Math.max((high - low) / count, least) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, place) => (first + place) * step);
}

export function Chart({ title, unit, generations, end, curves }: Props): VNode {
  const figure = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(300);
  const [pointed, setPointed] = useState<number>();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setWidth(entry.contentRect.width));
    if (figure.current) observer.observe(figure.current);
    return () => observer.disconnect();
  }, []);

  const all = curves.flatMap(({ values }) => values).filter((value) => value !== null);
  const [low, high] = all.length ? [Math.min(...all), Math.max(...all)] : [0, 1];
  const isLog = low > 0 && high / low > 50;
  const scaled = isLog ? Math.log10 : (value: number): number => value;
  const levels = ticks(scaled(low), scaled(high), 4, isLog ? 1 : 0);
  const [bottom = 0, top = 1] = [levels[0], levels.at(-1)];
  const x = (generation: number): number => LEFT + (generation / end) * (width - LEFT - RIGHT);
  const y = (level: number): number =>
    TOP + ((top - level) / (top - bottom)) * (HEIGHT - TOP - BOTTOM);
  const points = ({ values }: Curve): string[] =>
    values.flatMap((value, place) =>
      value === null
        ? []
        : `${x(generations[place] ?? 0).toFixed(1)} ${y(scaled(value)).toFixed(1)}`,
    );
  const point = ({ offsetX }: PointerEvent): void => {
    const distances = generations.map((generation) => Math.abs(x(generation) - offsetX));
    setPointed(distances.indexOf(Math.min(...distances)));
  };
  const marked = pointed === undefined ? undefined : generations[pointed];
  const read = ({ values }: Curve): number | null =>
    (marked ? values[pointed ?? 0] : values.findLast((value) => value !== null)) ?? null;

  return (
    <figure class="card chart" ref={figure}>
      <figcaption>
        <h2>{title}</h2>
        <span class="help">{marked ? `generation ${marked}` : unit}</span>
      </figcaption>
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label={`${title} by generation`}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        {levels.map((level) => (
          <g key={level}>
            <path class="axis" d={`M${LEFT} ${y(level)}H${width - RIGHT}`} />
            <text x={LEFT - 8} y={y(level) + 4} text-anchor="end">
              {all.length > 0 && brief(isLog ? 10 ** level : level)}
            </text>
          </g>
        ))}
        {ticks(0, end, 6, 1).map(
          (generation) =>
            generation <= end && (
              <text key={generation} x={x(generation)} y={HEIGHT - 4} text-anchor="middle">
                {brief(generation)}
              </text>
            ),
        )}
        {!all.length && (
          <text class="waiting" x={(LEFT + width) / 2} y={HEIGHT / 2 - 22} text-anchor="middle">
            No generation yet
          </text>
        )}
        {marked && <path class="pointer" d={`M${x(marked)} ${TOP}V${HEIGHT - BOTTOM}`} />}
        {curves.map((curve, place) => {
          const own = points(curve);
          return (
            own.length > 0 && (
              <g key={curve.name} class={`curve curve-${place}`}>
                <path d={`M${own.join("L")}`} />
                <path class="tip" d={`M${own.at(-1)}h0`} />
              </g>
            )
          );
        })}
      </svg>
      <ul class="legend">
        {curves.map((curve, place) => (
          <li key={curve.name}>
            <svg class={`curve curve-${place}`} width="20" height="8" aria-hidden="true">
              <path d="M1 4h18" />
            </svg>
            {curve.name} <b>{all.length > 0 && rounded(read(curve))}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}
