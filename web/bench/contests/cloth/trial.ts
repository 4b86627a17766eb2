import type { ClothScene } from '../../../scenes/cloth.js';
import type { Start } from '../contest.js';
import type { RecordedTrial } from '../recording.js';

export type StartCloth = Start<ClothScene, RecordedTrial>;
