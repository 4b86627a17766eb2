import type { Vec2 } from 'scree2d';
import { seededRandom } from '../../scenes/random.js';
import type { ChartContext, Drawing } from '../chart.js';

const colors = ['#3f8cff', '#3ee0c5', '#ffc94d'];

export function beeswarm({ scree, width, height }: ChartContext): Drawing {
  const random = seededRandom(1);
  const bell = () => random() + random() + random() - 1.5;
  const scores = Array.from(
    { length: 600 },
    (_, i) => 26 + 24 * (i % 3) + 20 * bell(),
  );
  const scale = (score: number) => 20 + (score / 100) * (width - 40);
  const size = Math.sqrt(width * height) / 140;

  const x = scores.map(scale);
  const y = scores.map(() => height / 2 - 12);
  // The lock keeps each dot exactly at its score.
  const options = { lock: 'x', padding: size / 4 } as const;
  scree.separate({ x, y, radius: size }, options);

  // Dots swell near the pointer, and the rest make room.
  function layOut(lens?: Vec2) {
    const radius = x.map((_, i) => {
      if (!lens) return size;
      const distance = Math.hypot(x[i] - lens.x, y[i] - lens.y);
      return size * Math.max(1, 2 - distance / (12 * size));
    });
    const dots = { x, y: [...y], radius };
    return { ...dots, ...scree.separate(dots, options) };
  }
  let swarm = layOut();

  return {
    hover: (at) => (swarm = layOut(at)),
    draw(context) {
      context.font = '12px system-ui';
      context.textAlign = 'center';
      for (let score = 0; score <= 100; score += 20) {
        context.fillStyle = '#273049';
        context.fillRect(scale(score), 10, 1, height - 36);
        context.fillStyle = '#9aa5c1';
        context.fillText(String(score), scale(score), height - 10);
      }
      swarm.radius.forEach((radius, i) => {
        context.fillStyle = colors[i % 3];
        context.beginPath();
        context.arc(x[i], swarm.y[i], radius, 0, 2 * Math.PI);
        context.fill();
      });
    },
    stats: () => ({
      dots: String(x.length),
      overlaps: String(scree.findPairs(swarm).length / 2),
      converged: swarm.converged ? 'yes' : 'no',
    }),
  };
}
