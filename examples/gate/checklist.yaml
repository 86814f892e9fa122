# A short news bulletin, from its sources to its sign-off. The run folder beside this file meets every measured
# item; the rest wait for you. Its sources and its cost are made up.
title: Tide pool bulletin
dir: run
facts:
  mode: { oneOf: [guided, unattended] }

stages:
  - name: sources
    items:
      - text: There are at least three notes, and each says where it is from.
        measured:
          - { check: count, of: "notes.json#$.notes[*]", min: 3 }
          - { check: url, of: "notes.json#$.notes[*].url" }
      - text: The pictures are whole PNG files in 4:3, and no two are alike.
        measured:
          - { check: type, of: &pictures "notes.json#$.pictures[*].file", oneOf: png }
          - { check: aspect, of: *pictures, ratio: "4:3" }
          - { check: varied, of: *pictures }

  - name: pitch
    items:
      - text: Three different pitches are offered, each with four of our pictures.
        measured:
          - { check: count, of: &pitches "pitches.json#$.pitches[*]", exactly: 3 }
          - { check: distinct, of: "pitches.json#$.pitches[*].headline" }
          - { check: count, each: *pitches, of: "@.pictures[*]", exactly: 4 }
          - {
              check: resolves,
              of: "pitches.json#$.pitches[*].pictures[*]",
              in: "notes.json#$.pictures[*].id",
            }
      - text: What each picture shows is plain on a phone.
        judged: { test: phone-size, images: *pictures }
      - text: The editor picks the pitch.
        when: { mode: guided }
        person:
          pick: *pitches
          images: { lookUp: "@.pictures[*]", in: "notes.json#$.pictures[*]", take: file }
          matches: choice.json#$.pitch

  - name: script
    items:
      - text: Four beats, 35 to 50 words in all, with no link, emoji or hashtag.
        measured:
          - { check: count, of: &beats "script.json#$.beats[*].line", exactly: 4 }
          - { check: words, of: *beats, total: true, min: 35, max: 50 }
          - { check: banned, of: *beats, urls: true, emoji: true, hashtags: true }
      - text: It closes on the chosen pitch's advice.
        measured:
          check: ends-with
          of: script.json#$.beats[-1].line
          from: { lookUp: choice.json#$.pitch, in: *pitches, take: advice }
      - text: Every figure and claim comes from the notes.
        measured: { check: numbers-in, of: *beats, in: &notes "notes.json#$.notes[*].text" }
        judged: { test: claims, text: *beats, source: *notes }
      - text: A stranger can say what a tide pool is and how to treat one.
        judged: { test: cold-viewer, text: *beats }
      - text: Each picture belongs with its own beat.
        judged:
          test: shuffle
          text: *beats
          images: { lookUp: "script.json#$.beats[*].picture", in: "notes.json#$.pictures[*]", take: file }
      - text: The rest makes no sense without the first beat.
        judged: { test: removal, text: *beats, drop: 1 }
      - text: The editor has read the script and accepts the cost of the voice.
        person: { show: [*beats, estimate.json] }

  - name: voice
    items:
      - id: licensed-voice
        text: The voice is one that we may use.
        attested: { about: narration.opus }
      - text: The captions are the script, in pieces of seven words at most.
        measured:
          - { check: same-text, of: captions.srt, as: *beats }
          - { check: words, of: captions.srt, max: 7 }
      - text: The voice never pauses for a second.
        measured: { check: silence, of: narration.opus, maxSec: 1, interior: true }

  - name: video
    items:
      - text: The video is 360x640, H.264 with one sound track, and as long as the voice.
        measured:
          - { check: size, of: final.mp4, width: 360, height: 640 }
          - { check: codec, of: final.mp4, video: h264 }
          - { check: streams, of: final.mp4, video: 1, audio: 1 }
          - { check: duration, of: final.mp4, sameAs: narration.opus, within: 0.2 }
      - text: It is whole, never goes black and does not flash.
        measured:
          - { check: black, of: final.mp4, maxSec: 0 }
          - { check: review, of: final.mp4, only: [format.corrupt, picture.photosensitivity] }
      - text: The crab's mouth keeps still between sentences.
        measured:
          check: mouth
          of: final.mp4
          voice: narration.opus
          region: { x: 150, y: 458, width: 60, height: 42 }
      - text: The crab is in view in every shot.
        judged: { video: final.mp4 }
      - text: The editor has watched it to the end and signs it off.
        person: { signOff: true, watch: final.mp4 }
