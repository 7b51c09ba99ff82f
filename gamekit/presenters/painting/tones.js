// Makes tones with Web Audio. A tone is a row of the fields of Python's Tone.

let noise;

function hiss(context) {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).set(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
  }
  return new AudioBufferSourceNode(context, { buffer: noise, loop: true });
}

export function playTone(context, output, when, [pitch, length, start, wave, volume, slideTo]) {
  const begin = when + start;
  const plucked = wave === "pluck";
  const end = begin + (plucked ? Math.max(length * 1.6, 0.9) : length);
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, begin);
  gain.gain.linearRampToValueAtTime(volume, begin + 0.006);
  gain.gain.exponentialRampToValueAtTime(0.002, end + 0.02);
  const filter = new BiquadFilterNode(context, { frequency: wave === "noise" ? pitch : 9000 });
  const type = plucked ? "sawtooth" : wave;
  const source = wave === "noise" ? hiss(context) : new OscillatorNode(context, { type, frequency: pitch });
  if (plucked) {
    filter.frequency.setValueAtTime(Math.min(pitch * 8, 16000), begin);
    filter.frequency.exponentialRampToValueAtTime(pitch * 1.2, begin + 0.35);
  }
  if (slideTo) {
    const sliding = (source instanceof OscillatorNode ? source : filter).frequency;
    sliding.setValueAtTime(pitch, begin);
    sliding.exponentialRampToValueAtTime(slideTo, begin + length);
  }
  source.connect(filter).connect(gain).connect(output);
  source.onended = () => gain.disconnect();
  source.start(begin);
  source.stop(end + 0.05);
}
