import type { BodyId, BodyState, Vec2, World } from 'scree2d';

/** The share of the gap to the pointer that is closed in a step. */
const pull = 0.25;
/** The most acceleration, in reaches a second squared: enough to lift and throw, too little to drive a body through a wall. */
const strength = 600;
const spinKept = 0.9;

/** The offset of a point of the body, given in its own frame, from its centre of mass. */
function armOf(point: Vec2, { angle }: BodyState): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * point.x - sin * point.y, y: sin * point.x + cos * point.y };
}

/** Holds a dynamic body by one point, and pulls it with impulses, so that it still collides and can be thrown. */
export class Grip {
  private constructor(
    private readonly world: World,
    private readonly id: BodyId,
    private readonly point: Vec2,
    private readonly reach: number,
  ) {}

  /** Takes the nearest dynamic body within `reach` of the point, if there is one. */
  static take(world: World, at: Vec2, reach: number): Grip | undefined {
    const filter = { sensors: true };
    const near = world.queryCircle(at.x, at.y, reach, filter);
    const ignore = near.filter((id) => world.get(id).type !== 'dynamic');
    if (ignore.length === near.length) return undefined;
    const [id] = world.nearest(at.x, at.y, 1, { ...filter, ignore });
    const body = world.get(id);
    const isOnBody = world.queryPoint(at.x, at.y, filter).includes(id);
    const arm = isOnBody ? { x: at.x - body.centerX, y: at.y - body.centerY } : { x: 0, y: 0 };
    return new Grip(world, id, armOf(arm, { ...body, angle: -body.angle }), reach);
  }

  /** Where the body is held; undefined once the scene has removed it. */
  get position(): Vec2 | undefined {
    if (!this.world.has(this.id)) return undefined;
    const body = this.world.get(this.id);
    const arm = armOf(this.point, body);
    return { x: body.centerX + arm.x, y: body.centerY + arm.y };
  }

  pullTowards(target: Vec2, dt: number): void {
    const { world, id, position } = this;
    if (!position) return;
    const body = world.get(id);
    const { mass, inertia, vx, vy } = body;
    const arm = armOf(this.point, body);
    const spin = spinKept * body.spin;
    const lackX = (pull * (target.x - position.x)) / dt - (vx - spin * arm.y);
    const lackY = (pull * (target.y - position.y)) / dt - (vy + spin * arm.x);

    // Across the arm, part of an impulse goes into spin, so less of it is needed.
    const across = body.fixedRotation
      ? 0
      : (arm.x * lackY - arm.y * lackX) / (inertia / mass + arm.x ** 2 + arm.y ** 2);
    const [changeX, changeY] = [lackX + across * arm.y, lackY - across * arm.x];
    const share = Math.min(1, (strength * this.reach * dt) / Math.hypot(changeX, changeY));
    world.set(id, { spin });
    world.applyImpulse(id, share * mass * changeX, share * mass * changeY, position);
  }
}
