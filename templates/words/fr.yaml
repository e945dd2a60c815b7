contents: Sommaire
chapter: Chapitre
appendix: Annexe
credits: Crédits
glossary: Glossaire
index: Index
articles: le, la, les, un, une
page: page
continued: suite
downloads: Téléchargements
previous: Précédent
next: Suivant
start: Accueil
cover: Couverture

search: Rechercher
no_results: Aucun résultat
skip_to_text: Aller au texte
dark_pages: Pages sombres
roll: Lancer
link_here: Lien vers ce passage
start_reading: Commencer la lecture
close: Fermer
back_to_text: Retour au texte

quote_open: "«\_"
quote_close: "\_»"
inner_quote_open: “
inner_quote_close: ”
and: et
or: ou
not: non
labelled: "{Label}\_: {value}"
percent: "{number}\_%"
decimal_mark: ","
version: Version {number}

note: Note
tip: Conseil
warning: Avertissement
important: Important
caution: Attention
example: Exemple
added: ajout

moves: Actions
tables: Tables
tracks: Jauges
examples: Exemples
characters: Personnages
options: Options
rulings: Arbitrages
rules: Règles

name: Nom
result: Résultat
effect: Effet
track: Jauge
starts_at: Départ
range: Valeurs
meaning: Signification
field: Champ
holds: Contenu
any_number: Un nombre
any_text: Quelques mots
any_dice: Des dés
each_of: Une valeur distincte pour {parts}.
empty: vide

change: "{amount} {Track}"
on_part: pour {Part}
on_chosen: ({input} au choix)
no_effect: Aucun effet
choose_one: "Au choix\_:"
roll_on: Lancez sur {table}
make_roll: "Jet\_: {roll}."
pick: "{count} au choix"
free_move: Ne prend pas de tour
in_this_book: dans ce livre
decided: "Décision\_:"
why: "Raison\_:"

turn: Tour {number}
step: Étape {number}
at_start: Au début
at_end: À la fin
then: Ensuite
new_record: "Ajout à {List}\_:"
always: Toujours
exactly_when: "{One} si et seulement si {Other}"
chance: Probabilité
chance_of: Probabilité de {test}
at_least: Au moins
average: Moyenne
odds_of: Probabilités pour {Roll}
other_results: Autres
per_game: Par partie
difference: Différence
study_method: "Moyennes sur {games} parties simulées chacune ; ± est l’intervalle de confiance à 95 %."
