contents: Inhalt
chapter: Kapitel
appendix: Anhang
credits: Impressum
glossary: Glossar
index: Register
articles: der, die, das, ein, eine
page: Seite
continued: Fortsetzung
downloads: Downloads
previous: Zurück
next: Weiter
start: Start
cover: Titelbild

search: Suchen
no_results: Nichts gefunden
skip_to_text: Zum Text springen
dark_pages: Dunkle Seiten
roll: Würfeln
link_here: Link hierher
start_reading: Jetzt lesen
close: Schließen
back_to_text: Zurück zum Text

quote_open: „
quote_close: “
inner_quote_open: ‚
inner_quote_close: ‘
and: und
or: oder
not: nicht
labelled: "{Label}: {value}"
percent: "{number}\_%"
decimal_mark: ","
version: Version {number}

note: Hinweis
tip: Tipp
warning: Warnung
important: Wichtig
caution: Vorsicht
example: Beispiel
added: ergänzt

moves: Spielzüge
tables: Tabellen
tracks: Werte
examples: Beispiele
characters: Figuren
options: Optionen
rulings: Regelauslegungen
rules: Regeln

name: Name
result: Ergebnis
effect: Wirkung
track: Wert
starts_at: Anfang
range: Bereich
meaning: Bedeutung
field: Feld
holds: Inhalt
any_number: Eine Zahl
any_text: Ein paar Worte
any_dice: Würfel
each_of: Je einmal für {parts}.
empty: leer

change: "{amount} {Track}"
on_part: für {Part}
on_chosen: ({Input} nach Wahl)
no_effect: Keine Wirkung
choose_one: "Wähle eines:"
roll_on: Würfle auf {table}
make_roll: "Würfle: {roll}."
pick: wähle {count}
free_move: Kostet keinen Zug
in_this_book: in diesem Buch
decided: "Auslegung:"
why: "Grund:"

turn: Zug {number}
step: Schritt {number}
at_start: Zu Beginn
at_end: Am Ende
then: Danach
new_record: "Neu in {List}:"
always: Immer
exactly_when: "{One} genau dann, wenn {Other}"
chance: Chance
chance_of: Chance auf {test}
at_least: Mindestens
average: Mittel
odds_of: Chancen für {Roll}
other_results: Sonstige
per_game: Pro Partie
difference: Unterschied
study_method: "Mittelwerte aus je {games} simulierten Partien; ± ist das 95-%-Konfidenzintervall."
