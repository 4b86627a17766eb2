// The entries of World.kinds.
export const typeBits = 3;
export const dynamicType = 1;
export const staticType = 3;
export const triggerBit = 4;
