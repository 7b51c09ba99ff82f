# The manual. `gamekit serve` builds it, and `mkdocs serve` shows it while you write.
site_name: gamekit manual
use_directory_urls: false
theme:
  name: null
  custom_dir: docs/theme
hooks:
  - docs/theme/hooks.py
exclude_docs: |
  /theme/
  __pycache__/
not_in_nav: /search.md
plugins:
  - search:
      separator: '\W+'
      min_search_length: 2
markdown_extensions:
  - codehilite:
      css_class: code
      guess_lang: false
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - Start here:
      - start/first-hour.md
      - start/first-lesson.md
      - start/install.md
      - start/words.md
  - In class:
      - students/playing.md
      - students/journal.md
      - students/handing-in.md
      - students/rooms.md
      - students/design-test.md
      - students/keys.md
  - Card and board games:
      - making/making-games.md
      - making/table-games.md
      - making/decks.md
      - making/boards.md
      - making/looks.md
      - making/levels.md
      - making/mazes.md
      - making/printing.md
      - making/your-files.md
      - making/checking.md
  - Action games:
      - action/real-time.md
      - action/sprites.md
      - action/maps.md
      - action/movement.md
      - action/sound-and-effects.md
      - action/two-players.md
      - action/action-bots.md
  - Recipes:
      - recipes/second-player.md
      - recipes/hide-a-card.md
      - recipes/dice.md
      - recipes/own-cards.md
      - recipes/reshuffle.md
      - recipes/secret.md
      - recipes/at-once.md
      - recipes/teams.md
      - recipes/phases.md
      - recipes/aim.md
      - recipes/timer.md
      - recipes/own-bot.md
      - recipes/reskin.md
  - Testing your game:
      - testing/playtesting.md
      - testing/balance.md
      - testing/curves.md
      - testing/strategies.md
  - Sharing your game:
      - sharing/publishing.md
      - sharing/feedback.md
      - sharing/arcades.md
      - sharing/binder.md
  - For teachers:
      - teachers/lesson-plans.md
      - teachers/sharing.md
      - teachers/marking.md
      - teachers/importing.md
      - teachers/own-games.md
      - teachers/backups.md
      - teachers/https.md
      - teachers/jupyterhub.md
  - Reference:
      - reference/functions.md
      - reference/classes.md
      - reference/results.md
      - reference/scene.md
      - reference/hooks.md
      - reference/turns.md
      - reference/looks.md
      - reference/tables.md
      - reference/levels.md
      - reference/mazes.md
      - reference/real-time.md
      - reference/art.md
      - reference/files.md
      - reference/lab.md
      - reference/evidence.md
      - reference/journal.md
      - reference/class.md
      - reference/importing.md
      - reference/rooms.md
      - reference/design-test.md
      - reference/publishing.md
      - reference/commands.md
      - reference/running.md
      - reference/server.md
      - reference/security.md
      - reference/systems.md
      - reference/ecosystem.md
      - formats.md
      - benchmarks.md
