import { lavfi, MUSIC, makeOnce, music } from "../support/media.js";

/** Syllables of a buzzing vowel, with a louder one now and then: its peaks stand 24 dB over its loudness. */
export const SPEECH =
  "aevalsrc='0.3*(sin(2*PI*620*mod(t,1/118))+0.5*sin(2*PI*1250*mod(t,1/118)))*exp(-420*mod(t,1/118))" +
  "*pow(abs(sin(PI*3.7*t)),1.5)*(0.5+0.2*sin(5*t)+1.2*exp(-pow((mod(t,1.9)-0.95)*14,2)))':s=48000";

/** Kick drum, chord and hi-hat. */
export const BAND =
  "aevalsrc='0.4*sin(2*PI*55*t)*exp(-4*mod(t,0.5))+0.12*(sin(2*PI*220*t)+sin(2*PI*277.2*t)+sin(2*PI*329.6*t))" +
  "+0.15*(random(0)-0.5)*exp(-30*mod(t,0.25))':s=48000";

/** A sound file. AAC is written by the fast coder, which costs a fraction of the default. */
export function sound(filter: string, { source = MUSIC, seconds = 4, name = "sound.wav" } = {}) {
  return makeOnce(
    name,
    ...(source === MUSIC ? music(seconds) : lavfi(`${source}:d=${seconds}`)),
    "-af",
    filter,
    ...(name.endsWith(".m4a") ? ["-aac_coder", "fast"] : []),
  );
}

/** Sets the level between two times, to the millisecond. */
export function during(startSec: number, endSec: number, volume: string) {
  return `asetnsamples=n=48,volume=${volume}:enable='between(t,${startSec},${endSec})'`;
}
