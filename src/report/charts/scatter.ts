import { type Axis, layered, quantity, type Spec, TOOLTIP } from './chart.js';

export function scatter(rows: readonly { x: number; y: number; tip: string }[], xAxis: Axis, yAxis: Axis): Spec {
  return layered(rows, 420, [
    {
      mark: { type: 'point', filled: true, size: 60, opacity: 0.65 },
      encoding: { x: quantity('x', xAxis), y: quantity('y', yAxis), tooltip: TOOLTIP },
    },
  ]);
}
