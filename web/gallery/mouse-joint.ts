import type { BodyId, LinkId, Vec2, World } from 'scree2d';

const spring = { length: 0, hertz: 8, dampingRatio: 1 };
/** A body held by one point would otherwise swing about it for ever. */
const heldSpinDamping = 6; // 1/s

/** Holds a dynamic body by a spring to the pointer, so that it still collides and can be thrown. */
export class MouseJoint {
  readonly #link: LinkId;
  readonly #spinDamping: number;

  private constructor(
    private readonly world: World,
    private readonly id: BodyId,
    at: Vec2,
  ) {
    const body = world.get(id);
    const isOnBody = world.queryPoint(at.x, at.y, { sensors: true }).includes(id);
    const held = isOnBody ? at : { x: body.centerX, y: body.centerY };
    const [x, y] = [held.x - body.x, held.y - body.y];
    const [cos, sin] = [Math.cos(body.angle), Math.sin(body.angle)];
    const anchorA = { x: cos * x + sin * y, y: cos * y - sin * x };
    this.#link = world.addLink({ a: id, b: at, anchorA, ...spring });
    this.#spinDamping = body.spinDamping;
    world.set(id, { spinDamping: heldSpinDamping });
  }

  /** Takes the nearest dynamic body within `reach` of the point, if there is one. */
  static attach(world: World, at: Vec2, reach: number): MouseJoint | undefined {
    const filter = { sensors: true, terrain: false };
    const near = world.queryCircle(at.x, at.y, reach, filter);
    const ignore = near.filter((id) => world.get(id).type !== 'dynamic');
    if (ignore.length === near.length) return undefined;
    return new MouseJoint(world, world.nearest(at.x, at.y, 1, { ...filter, ignore })[0], at);
  }

  setTarget(target: Vec2): void {
    // The scene may have removed the body, and the link with it.
    if (this.world.hasLink(this.#link)) this.world.setLink(this.#link, { b: target });
  }

  release(): void {
    if (this.world.removeLink(this.#link)) this.world.set(this.id, { spinDamping: this.#spinDamping });
  }
}
