// What JS programmers usually write: an object per body, and an array per cell, made anew each step.
import type { Bounds } from 'scree2d';
import type { Scene } from '../scenes/index.js';
import { type Level, type Levels, occupiedCells, planLevels } from './levels.js';
import type { Simulation } from './simulation.js';

const bodiesPerCell = 1.5;

class Ball {
  // Fields that start as fractions are stored as doubles from the first object on.
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  radius = 0.5;
  mass = 0.5;

  constructor(
    scene: Scene,
    readonly index: number,
    readonly level: Level,
  ) {
    this.x = scene.x[index];
    this.y = scene.y[index];
    this.vx = scene.vx[index];
    this.vy = scene.vy[index];
    this.radius = scene.radius[index];
    this.mass = this.radius * this.radius;
  }

  move(dt: number, { minX, minY, maxX, maxY }: Bounds): void {
    const { radius } = this;
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    if (this.x < minX + radius || this.x > maxX - radius) {
      const isLow = this.x < minX + radius;
      this.x = isLow ? minX + radius : maxX - radius;
      this.vx = isLow ? Math.abs(this.vx) : -Math.abs(this.vx);
    }
    if (this.y < minY + radius || this.y > maxY - radius) {
      const isLow = this.y < minY + radius;
      this.y = isLow ? minY + radius : maxY - radius;
      this.vy = isLow ? Math.abs(this.vy) : -Math.abs(this.vy);
    }
  }

  /** Position correction and an elastic impulse, both weighted by inverse mass. */
  collide(other: Ball): void {
    const dx = other.x - this.x;
    const dy = other.y - this.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    const nx = distance > 0 ? dx / distance : 1;
    const ny = distance > 0 ? dy / distance : 0;
    const depth = Math.max(this.radius + other.radius - distance, 0);
    const exchange = 2 * Math.max((this.vx - other.vx) * nx + (this.vy - other.vy) * ny, 0);
    const share = other.mass / (this.mass + other.mass);
    this.#push(-nx * share, -ny * share, depth, exchange);
    other.#push(nx * (1 - share), ny * (1 - share), depth, exchange);
  }

  #push(x: number, y: number, distance: number, speed: number): void {
    this.x += x * distance;
    this.y += y * distance;
    this.vx += x * speed;
    this.vy += y * speed;
  }
}

type Cells = (Ball[] | undefined)[];

export class ClassicSimulation implements Simulation {
  protected readonly balls: Ball[];
  /** Two balls for each pair. */
  #pairs: Ball[] = [];
  readonly #bounds: Bounds;
  readonly #levels: Levels;
  readonly #positions: Float32Array;
  readonly #velocities: Float32Array;
  #pairTests = 0;
  #pairsMs = 0;

  constructor(scene: Scene) {
    const plan = (this.#levels = planLevels(scene.radius, scene.bounds, bodiesPerCell));
    this.balls = Array.from(scene.x, (_, i) => new Ball(scene, i, plan.levels[plan.levelOf[i]]));
    this.#bounds = scene.bounds;
    this.#positions = new Float32Array(2 * scene.count);
    this.#velocities = new Float32Array(2 * scene.count);
  }

  step(dt: number): void {
    const start = performance.now();
    this.#pairTests = 0;
    const pairs: Ball[] = (this.#pairs = []);
    this.findPairs();
    this.#pairsMs = performance.now() - start;
    for (let i = 0; i < pairs.length; i += 2) pairs[i].collide(pairs[i + 1]);
    for (const ball of this.balls) ball.move(dt, this.#bounds);
  }

  protected findPairs(): void {
    const { levels, cellCount } = this.#levels;
    const cells: Cells = new Array<Ball[] | undefined>(cellCount);
    for (const ball of this.balls) {
      const cell = ball.level.cell(ball.x, ball.y);
      const others = cells[cell];
      if (others) others.push(ball);
      else cells[cell] = [ball];
    }

    levels.forEach((level, rank) => {
      const { columns, endCell } = level;
      for (let cell = level.firstCell; cell < endCell; cell++) {
        const own = cells[cell];
        if (!own) continue;
        for (let i = 0; i < own.length; i++) {
          // Half of the neighbours, so that each pair is met once.
          const ball = own[i];
          this.test(ball, own, i + 1);
          this.test(ball, cells[cell + 1], 0);
          this.test(ball, cells[cell + columns - 1], 0);
          this.test(ball, cells[cell + columns], 0);
          this.test(ball, cells[cell + columns + 1], 0);
          for (let smaller = 0; smaller < rank; smaller++) this.#probe(ball, levels[smaller], cells);
        }
      }
    });
  }

  #probe(ball: Ball, level: Level, cells: Cells): void {
    const reach = ball.radius + level.maxRadius;
    const firstColumn = level.column(ball.x - reach);
    const lastColumn = level.column(ball.x + reach);
    const lastRow = level.row(ball.y + reach);
    for (let row = level.row(ball.y - reach); row <= lastRow; row++) {
      const first = level.firstCell + row * level.columns;
      for (let column = firstColumn; column <= lastColumn; column++) this.test(ball, cells[first + column], 0);
    }
  }

  protected test(ball: Ball, others: Ball[] | undefined, from: number): void {
    if (!others) return;
    const { x, y, radius } = ball;
    this.#pairTests += others.length - from;
    for (let i = from; i < others.length; i++) {
      const other = others[i];
      const dx = other.x - x;
      const dy = other.y - y;
      const reach = other.radius + radius;
      if (dx * dx + dy * dy < reach * reach) this.#pairs.push(ball, other);
    }
  }

  /** The indices of the pairs that overlapped when the last step began. */
  pairs(): number[] {
    return this.#pairs.map((ball) => ball.index);
  }

  get positions(): Float32Array {
    for (const ball of this.balls) {
      this.#positions[2 * ball.index] = ball.x;
      this.#positions[2 * ball.index + 1] = ball.y;
    }
    return this.#positions;
  }

  get velocities(): Float32Array {
    for (const ball of this.balls) {
      this.#velocities[2 * ball.index] = ball.vx;
      this.#velocities[2 * ball.index + 1] = ball.vy;
    }
    return this.#velocities;
  }

  setVelocities(xy: Float32Array): void {
    for (const ball of this.balls) {
      ball.vx = xy[2 * ball.index];
      ball.vy = xy[2 * ball.index + 1];
    }
  }

  broadPhaseCells(within: Bounds): Float32Array {
    return occupiedCells(this.#levels, this.positions, within);
  }

  stats(): ReturnType<Simulation['stats']> {
    return { pairTests: this.#pairTests, contacts: this.#pairs.length / 2, ms: { pairs: this.#pairsMs } };
  }
}
