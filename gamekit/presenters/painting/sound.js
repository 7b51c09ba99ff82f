// Plays sounds and music through Web Audio. One mute switch serves every game, and is remembered.

const audio = (window.gamekitAudio ??= { context: null, muted: null, changes: new EventTarget() });

function isMuted() {
  try { audio.muted ??= localStorage.getItem("gamekit-muted") === "true"; } catch { audio.muted = false; }
  return audio.muted;
}

function speaker() {
  // A browser allows sound only after a click or a key.
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return null;
  audio.context ??= new AudioContext();
  if (audio.context.state === "suspended") audio.context.resume();
  return audio.context;
}

function playTone(context, output, when, [pitch, length, start, wave, volume, slideTo]) {
  const begin = when + start, plucked = wave === "pluck";
  const end = begin + (plucked ? Math.max(length * 1.6, 0.9) : length);
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, begin);
  gain.gain.linearRampToValueAtTime(volume, begin + 0.006);
  gain.gain.exponentialRampToValueAtTime(0.002, end + 0.02);
  const filter = new BiquadFilterNode(context, { frequency: wave === "noise" ? pitch : 9000 });
  let source;
  if (wave === "noise") {
    if (!audio.noise) {
      audio.noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
      audio.noise.copyToChannel(Float32Array.from({ length: context.sampleRate }, () => Math.random() * 2 - 1), 0);
    }
    source = new AudioBufferSourceNode(context, { buffer: audio.noise, loop: true });
  } else {
    source = new OscillatorNode(context, { type: plucked ? "sawtooth" : wave, frequency: pitch });
  }
  if (plucked) {
    filter.frequency.setValueAtTime(Math.min(pitch * 8, 16000), begin);
    filter.frequency.exponentialRampToValueAtTime(pitch * 1.2, begin + 0.35);
  }
  if (slideTo) {
    const sliding = (wave === "noise" ? filter : source).frequency;
    sliding.setValueAtTime(pitch, begin);
    sliding.exponentialRampToValueAtTime(slideTo, begin + length);
  }
  source.connect(filter).connect(gain).connect(output);
  source.onended = () => gain.disconnect();
  source.start(begin);
  source.stop(end + 0.05);
}

parts.push((bridge) => {
  const { model, board, under, receive, listen, cleanups } = bridge;
  let heard = 0, loop = null;
  bridge.playSounds = (sounds) => {
    const context = speaker();
    if (!context) return;
    for (const sound of sounds) for (const tone of sound.tones) playTone(context, context.destination, context.currentTime, tone);
    board.dataset.sounds = heard += sounds.length;
  };
  receive("sounds", ({ sounds }) => bridge.playSounds(sounds));

  const stopMusic = () => { clearInterval(loop?.timer); loop?.output.disconnect(); loop = null; delete board.dataset.music; };
  const keepMusic = () => {
    const music = model.get("music");
    // Only the board that was touched last plays, so that two in a notebook do not clash.
    const context = music?.length > 0 && !document.hidden && audio.board === board && speaker();
    if (context && loop?.music === music) return;
    stopMusic();
    if (!context) return;
    const output = new GainNode(context);
    output.connect(context.destination);
    const tones = [...music.tones].sort((a, b) => a[2] - b[2]);
    let bar = context.currentTime + 0.1, next = 0;
    const schedule = () => {
      while (tones.length && bar + tones[next][2] < context.currentTime + 1) {
        playTone(context, output, bar, tones[next]);
        if (++next === tones.length) { next = 0; bar += music.length; }
      }
    };
    loop = { music, output, timer: setInterval(schedule, 300) };
    board.dataset.music = "playing";
    schedule();
  };

  const mute = make("button", under, { className: "gk-button gk-quiet gk-mute" });
  const changed = () => { mute.textContent = isMuted() ? "Sound: off" : "Sound: on"; keepMusic(); };
  const tellAll = () => audio.changes.dispatchEvent(new Event("change"));
  mute.onclick = () => {
    audio.muted = !isMuted();
    try { localStorage.setItem("gamekit-muted", audio.muted); } catch { /* It lasts for this page. */ }
    tellAll();
  };
  bridge.wakeSound = () => { audio.board = board; tellAll(); };
  for (const event of ["pointerup", "keydown"]) listen(board, event, bridge.wakeSound, true);
  listen(audio.changes, "change", changed);
  listen(document, "visibilitychange", keepMusic);
  model.on("change:music", keepMusic);
  cleanups.push(stopMusic);
  changed();
});
