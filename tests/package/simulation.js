// Copied into every project that installs the package, and run there.

/** A ball at speed 5 hits a resting one of twice its radius, elastically and head-on, while both fall for a second. */
export function simulate(scree) {
  const world = scree.createWorld({ gravity: { x: 0, y: -10 } });
  const small = world.add({ shape: { type: 'circle', radius: 1 }, x: 0, vx: 5, restitution: 1 });
  const large = world.add({ shape: { type: 'circle', radius: 2 }, x: 5, restitution: 1 });
  for (let i = 0; i < 60; i++) world.step(1 / 60);
  return { small: world.get(small).vx, large: world.get(large).vx, fall: world.get(large).vy };
}
