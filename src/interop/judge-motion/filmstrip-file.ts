import { HASH_SIDE, SPIKE_FLOORS, SPIKE_K } from "../../subjects/motion/filmstrip/curve.js";
import { BLOCKS } from "../../subjects/motion/filmstrip/draw.js";
import { FRAME_COUNTS, LEAST_BUMP, REASONS } from "../../subjects/motion/filmstrip/select.js";
import type { Transition } from "./transition.js";

export interface FilmstripFile {
  transition: string;
  selected: {
    file: string;
    sourceFrame: string;
    elapsedMs: number;
    index: number;
    diff: number | null;
    reason: string;
  }[];
  spikes: {
    index: number;
    peakFrame: string;
    peakDiff: number;
    startMs: number;
    endMs: number;
    tripletFiles: string[];
  }[];
  diffCurve: { frame: string; elapsedMs: number; diff: number; mse: number }[];
  excludedHoldFrames: number[];
  grid: string;
  params: { flatCurve: boolean } & Record<string, unknown>;
}

/** filmstrip.json. */
export function filmstripFileOf({ scene, examination: { take, filmstrip } }: Transition): FilmstripFile {
  const { curve, selected, spikes, triplets, spreads, grid } = filmstrip;
  const frameAt = (index: number) => take.capture.frames[index]?.picture ?? "";
  return {
    transition: scene.name,
    selected: selected.map(({ path, index, elapsedMs, number, reason }) => ({
      ...{ file: path, sourceFrame: frameAt(index), elapsedMs, index: number },
      diff: curve.find((it) => it.index === index)?.diff ?? null,
      reason,
    })),
    spikes: spikes.map((spike, at) => ({
      ...{ index: at + 1, peakFrame: frameAt(spike.peak.index), peakDiff: spike.peak.diff },
      ...{ startMs: spike.start.elapsedMs, endMs: spike.end.elapsedMs },
      tripletFiles: triplets.find((it) => it.spike === spike)?.slides.map(({ path }) => path) ?? [],
    })),
    diffCurve: curve.map(({ index, ...point }) => ({ frame: frameAt(index), ...point })),
    excludedHoldFrames: [],
    grid: grid.path,
    params: {
      ...{
        maxFrames: FRAME_COUNTS.most,
        gridCells: FRAME_COUNTS.grid,
        reasonVocabulary: REASONS,
        spikeK: SPIKE_K,
      },
      ...{
        phashHashSize: HASH_SIDE,
        phashMinSpikeDelta: SPIKE_FLOORS.diff,
        mseMinSpikeDelta: SPIKE_FLOORS.mse,
      },
      ...{
        flatMaximaMinDelta: LEAST_BUMP,
        blockGrid: BLOCKS.grid,
        blockAbsFloor: BLOCKS.floor,
        blockRelFrac: BLOCKS.shareOfStrongest,
      },
      ...{
        flatCurve: spikes.length === 0,
        candidateCount: curve.length,
        triggerOffsetMs: 0,
        excludedPreTriggerFrames: 1,
      },
      ...{
        phashMedian: spreads.diff.median,
        phashScaledMad: spreads.diff.scaledMad,
        phashThreshold: spreads.diff.threshold,
      },
      ...{
        mseMedian: spreads.mse.median,
        mseScaledMad: spreads.mse.scaledMad,
        mseThreshold: spreads.mse.threshold,
      },
    },
  };
}
