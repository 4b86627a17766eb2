import type { BodyId, Shape, Vec2, World } from 'scree2d';
import { hordeLevel } from '../../scenes/horde-level.js';
import type { Input, SceneHooks } from '../scene.js';
import { FlowField } from './horde/flow-field.js';

const enemyCount = 4000;
// Each is a layer and a tag. The level has 0.
const [enemy, hero, bullet] = [1, 2, 3];
const palette = [0, 0xff6b86, 0xffffff, 0xffc94d];
const circle = (radius: number): Shape => ({ type: 'circle', radius });

export function horde(world: World, input: Input): SceneHooks {
  const { bounds, obstacles, terrain, maxStep } = hordeLevel(1);
  // Nothing here rests for long, and a sleeping player would be drawn dim.
  world.configure({ bounds, sleep: false });
  world.setRule(bullet, bullet, 'ignore');
  world.setRule(bullet, hero, 'ignore');
  for (const piece of [...obstacles, ...terrain]) world.add(piece);
  const field = new FlowField(world, bounds.maxX, maxStep);

  const start = { x: 200.5, y: 200.5 };
  const anything = { terrain: true };
  while (world.queryCircle(start.x, start.y, 3, anything).length) start.x++;
  const walker = { maxStep, friction: 0, fixedRotation: true };
  const player = world.add({
    ...walker,
    shape: circle(0.7),
    density: 10,
    layer: hero,
    tag: hero,
    events: true,
  });
  const enemies = new Set<BodyId>();
  const bullets = new Map<BodyId, number>(); // to the step it was fired in
  let [steps, score, health] = [0, 0, 0];
  let [lostAt, pressesSeen] = [0, 0];

  function remove(id: BodyId) {
    enemies.delete(id);
    bullets.delete(id);
    return world.remove(id);
  }

  function fillCrowd(near: number) {
    while (enemies.size < enemyCount) {
      const spot = field.pickSpot(near);
      if (!spot) return;
      spot.x += 0.1 * Math.random(); // two may be given the same square
      const kind = { shape: circle(0.4), layer: enemy, tag: enemy };
      enemies.add(world.add({ ...walker, ...kind, ...spot }));
    }
  }

  function restart() {
    [...enemies, ...bullets.keys()].forEach(remove);
    [steps, score, health] = [0, 0, 100];
    world.set(player, start);
    field.setGoal(start);
    fillCrowd(16);
  }

  function steer(me: Vec2) {
    const { positions, tags } = world;
    const velocities = world.velocities.slice();
    const head = (index: number, to: Vec2, speed: number) => {
      const dx = to.x - positions[2 * index];
      const dy = to.y - positions[2 * index + 1];
      const scale = speed / Math.max(Math.sqrt(dx * dx + dy * dy), 0.5);
      velocities[2 * index] = scale * dx;
      velocities[2 * index + 1] = scale * dy;
    };
    const enemySpeed = health > 0 ? Math.min(2 + steps / 900, 7) : 0;
    tags.forEach((tag, i) => {
      if (tag !== enemy) return;
      const waypoint = field.waypoint(positions[2 * i], positions[2 * i + 1]);
      head(i, waypoint ?? me, enemySpeed);
    });
    const { pressed, pointer, keys } = input;
    const byKeys = { x: me.x + keys.x, y: me.y + keys.y };
    const goal = pressed && pointer ? pointer : byKeys;
    head(world.indexOf(player), goal, health > 0 ? 9 : 0);
    world.setVelocities(velocities);
  }

  function shoot({ x, y }: Vec2) {
    const walls = { layers: [0], terrain: false };
    const aim = world
      .nearest(x, y, 10, { layers: [enemy] })
      .map((id) => world.get(id))
      .find((foe) => !world.raycast(x, y, foe.x, foe.y, walls));
    if (!aim) return;
    const spread = 0.7 * (Math.random() - 0.5);
    const angle = Math.atan2(aim.y - y, aim.x - x) + spread;
    const [vx, vy] = [30 * Math.cos(angle), 30 * Math.sin(angle)];
    const kind = { shape: circle(0.25), layer: bullet, tag: bullet };
    bullets.set(world.add({ ...kind, sensor: true, x, y, vx, vy }), steps);
  }

  restart();
  return {
    view: {
      minX: start.x - 26,
      maxX: start.x + 26,
      minY: start.y - 22,
      maxY: start.y + 22,
    },
    bounds,
    player,
    before() {
      // Not at once, or a player in full flight would never see the score.
      const mayRestart = health === 0 && steps > lostAt + 45;
      if (mayRestart && input.presses > pressesSeen) restart();
      pressesSeen = input.presses;
      const me = world.get(player);
      if (++steps % 15 === 0) field.setGoal(me);
      for (const [id, fired] of bullets) if (steps > fired + 40) remove(id);
      fillCrowd(55);
      steer(me);
      for (let shots = 0; shots < 2 && health > 0; shots++) shoot(me);
    },
    after() {
      for (const event of world.events()) {
        if (event.type !== 'begin' || health === 0) continue;
        const { a, b, tagA, tagB } = event;
        const find = (tag: number) => (tagA === tag ? a : tagB === tag && b);
        const [shot, victim] = [find(bullet), find(enemy)];
        // One bullet can touch two enemies in a step, but stops at the first.
        if (shot && remove(shot) && victim && remove(victim)) score++;
        if (find(hero) && victim && remove(victim)) {
          health -= 5;
          lostAt = steps;
        }
      }
    },
    drawOptions: () => ({ colors: world.tags.map((tag) => palette[tag]) }),
    caption: () =>
      health > 0
        ? `Score ${String(score)} · Health ${String(health)}`
        : `Overrun at ${String(score)}. Tap or press an arrow to play again.`,
  };
}
