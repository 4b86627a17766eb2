import { seededRandom } from '../../scenes/random.js';
import type { ChartContext, Drawing } from '../chart.js';

export function labels({ scree, width, height }: ChartContext): Drawing {
  const random = seededRandom(1);
  const count = Math.ceil((width * height) / 5500);
  const each = <T>(value: (i: number) => T) =>
    Array.from({ length: count }, (_, i) => value(i));
  const scatter = (span: number) => each(() => 30 + (span - 60) * random());
  const names = each((i) => `Site ${String(i + 1)}`);
  const widths = names.map((name) => 10 + 6.5 * name.length);
  const markers = {
    x: scatter(width),
    y: scatter(height),
    width: 8,
    height: 8,
  };
  const bounds = { minX: 4, minY: 4, maxX: width - 4, maxY: height - 4 };
  let held = -1;

  function layOut() {
    // The markers separate first, so that a label fits between any two.
    scree.separate(markers, { padding: 24, bounds });
    // Labels start above their markers, which follow as fixed boxes.
    const boxes = {
      x: [...markers.x, ...markers.x],
      y: [...markers.y.map((y) => y - 22), ...markers.y],
      width: [...widths, ...each(() => 8)],
      height: [...each(() => 17), ...each(() => 8)],
    };
    const fixed = boxes.x.map((_, i) => i >= count);
    const result = scree.separate(boxes, { padding: 3, bounds, fixed });
    return { ...boxes, ...result };
  }
  let placed = layOut();

  return {
    press({ x, y }) {
      const far = each((i) => Math.hypot(markers.x[i] - x, markers.y[i] - y));
      held = far.indexOf(Math.min(...far));
    },
    drag({ x, y }) {
      [markers.x[held], markers.y[held]] = [x, y];
      placed = layOut();
    },
    draw(context) {
      const { x, y } = placed;
      context.strokeStyle = '#9aa5c1';
      context.beginPath();
      for (let i = 0; i < count; i++) {
        context.moveTo(markers.x[i], markers.y[i]);
        context.lineTo(x[i], y[i]);
      }
      context.stroke();
      context.font = '12px system-ui';
      context.textAlign = 'center';
      names.forEach((name, i) => {
        context.fillStyle = i === held ? '#ff6b86' : '#ffc94d';
        context.fillRect(markers.x[i] - 4, markers.y[i] - 4, 8, 8);
        context.fillStyle = i === held ? '#7a2c40' : '#273049';
        context.fillRect(x[i] - widths[i] / 2, y[i] - 8.5, widths[i], 17);
        context.fillStyle = '#e9edf7';
        context.fillText(name, x[i], y[i] + 4, widths[i] - 4);
      });
    },
    stats: () => ({
      labels: String(count),
      overlaps: String(scree.findPairs(placed).length / 2),
      converged: placed.converged ? 'yes' : 'no',
    }),
  };
}
