import {onGesture} from './events.js';

/** @typedef {{buffer: AudioBuffer, voices: (AudioBufferSourceNode | undefined)[], next: number}} Clip */

/** Plays clips through WebAudio. A browser keeps a page silent until the first click or key. */
export class Sound {
  /** @type {{context: AudioContext, master: GainNode} | undefined} */
  #output;
  /** @type {Clip[]} */
  #clips = [];
  #gain = 1;

  constructor() {
    onGesture(() => {
      if (!this.#output) {
        const context = new AudioContext({latencyHint: 'interactive'});
        this.#output = {context, master: new GainNode(context, {gain: this.#gain})};
        this.#output.master.connect(context.destination);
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

  /** @param {number} gain */
  setGain(gain) {
    if (this.#output && gain !== this.#gain) this.#output.master.gain.value = gain;
    this.#gain = gain;
  }
}
