import {onGesture} from './events.js';

/** @typedef {{buffer: AudioBuffer, voices: (AudioBufferSourceNode | undefined)[], next: number}} Clip */

/** The stream is queued so many seconds ahead. The lead grows when the page is too busy to keep it, and shrinks back. */
const leastLead = 0.09;
const mostLead = 0.4;
/** The limiter takes sums of up to so many times full scale. */
const headroom = 4;

/**
 * Makes a limiter that, unlike a compressor, adds no delay. It leaves all below half of full scale as it is.
 * @param {AudioContext} context
 */
function makeLimiter(context) {
  const curve = Float32Array.from({length: 2049}, (_, at) => {
    const level = headroom * (at / 1024 - 1);
    const over = Math.abs(level) - 0.5;
    return over < 0 ? level : Math.sign(level) * (0.5 + 0.48 * Math.tanh(over / 0.48));
  });
  return new WaveShaperNode(context, {curve});
}

/** Plays clips and a stream through WebAudio. A browser keeps a page silent until the first click or key. */
export class Sound {
  /** @type {{context: AudioContext, master: GainNode} | undefined} */
  #output;
  /** @type {Clip[]} */
  #clips = [];
  #gain = 1;
  /** @type {number | undefined} */
  #sampleRate;
  /** The stream is queued up to this frame of the context's clock. */
  #queuedTo = 0;
  #lead = leastLead;

  constructor() {
    onGesture(() => {
      if (!this.#sampleRate) return;
      if (!this.#output) {
        // Chunks join without a click only at the context's own rate.
        const context = new AudioContext({latencyHint: 'interactive', sampleRate: this.#sampleRate});
        this.#output = {context, master: new GainNode(context, {gain: this.#gain / headroom})};
        this.#output.master.connect(makeLimiter(context)).connect(context.destination);
      }
      if (this.#output.context.state !== 'running') this.#output.context.resume().catch(console.warn);
    });
  }

  /** @param {Int16Array} samples @param {number} sampleRate @param {number} voices */
  addClip(samples, sampleRate, voices) {
    const buffer = new AudioBuffer({length: Math.max(1, samples.length), sampleRate});
    const channel = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; ++at) channel[at] = samples[at] / 32768;
    this.#clips.push({buffer, voices: new Array(voices), next: 0});
  }

  /** @param {number} number @param {number} gain @param {number} playbackRate @param {number} pan */
  play(number, gain, playbackRate, pan) {
    if (this.#output?.context.state !== 'running') return;
    const {context, master} = this.#output;
    const clip = this.#clips[number];
    const voice = new AudioBufferSourceNode(context, {buffer: clip.buffer, playbackRate});
    voice.connect(new GainNode(context, {gain})).connect(new StereoPannerNode(context, {pan})).connect(master);
    clip.voices[clip.next]?.stop();
    clip.voices[clip.next] = voice;
    clip.next = (clip.next + 1) % clip.voices.length;
    voice.start();
  }

  /** @param {number} sampleRate */
  setSampleRate(sampleRate) {
    this.#sampleRate = sampleRate;
  }

  /** Returns how many chunks the stream lacks. A hidden tab is silent. @param {number} frames The size of a chunk. */
  chunksWanted(frames) {
    if (this.#output?.context.state !== 'running' || document.hidden) {
      this.#queuedTo = 0;
      return 0;
    }
    const {currentTime, sampleRate} = this.#output.context;
    const now = Math.ceil(currentTime * sampleRate);
    if (this.#queuedTo <= now) {
      if (this.#queuedTo > 0) this.#lead = Math.min(mostLead, 2 * this.#lead);
      this.#queuedTo = now + frames;
    }
    return Math.max(0, Math.ceil((now + this.#lead * sampleRate - this.#queuedTo) / frames));
  }

  /** @param {Int16Array} samples Left and right, in turn. */
  queue(samples) {
    if (!this.#output) return;
    const {context, master} = this.#output;
    const buffer = new AudioBuffer({length: samples.length / 2, numberOfChannels: 2, sampleRate: context.sampleRate});
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < channel.length; ++at) channel[at] = samples[2 * at + side] / 32768;
    }
    const chunk = new AudioBufferSourceNode(context, {buffer});
    chunk.connect(master);
    chunk.start(this.#queuedTo / context.sampleRate);
    this.#queuedTo += buffer.length;
    this.#lead = Math.max(leastLead, this.#lead - buffer.duration / 200);
  }

  /** @param {number} gain */
  setGain(gain) {
    if (this.#output && gain !== this.#gain) this.#output.master.gain.value = gain / headroom;
    this.#gain = gain;
  }
}
