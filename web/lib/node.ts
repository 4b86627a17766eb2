/** The name is put together at run time, so that bundlers for the browser leave it alone. */
export async function importFromNode<T>(name: string): Promise<T> {
  return (await import(`node:${name}`)) as T;
}
