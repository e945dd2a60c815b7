contents: Contenido
chapter: Capítulo
appendix: Apéndice
credits: Créditos
glossary: Glosario
index: Índice alfabético
articles: el, la, los, las, un, una
page: página
continued: continuación
downloads: Descargas
previous: Anterior
next: Siguiente
start: Inicio
cover: Portada

search: Buscar
no_results: Sin resultados
skip_to_text: Saltar al texto
dark_pages: Páginas oscuras
roll: Tirar
link_here: Enlace a este pasaje
start_reading: Empezar a leer
close: Cerrar
back_to_text: Volver al texto

quote_open: «
quote_close: »
inner_quote_open: “
inner_quote_close: ”
and: "y"
or: o
not: "no"
labelled: "{Label}: {value}"
percent: "{number}\_%"
decimal_mark: ","
version: Versión {number}

note: Nota
tip: Consejo
warning: Aviso
important: Importante
caution: Cuidado
example: Ejemplo
added: añadido

moves: Movimientos
tables: Tablas
tracks: Marcadores
examples: Ejemplos
characters: Personajes
options: Opciones
rulings: Aclaraciones
rules: Reglas

name: Nombre
result: Resultado
effect: Efecto
track: Marcador
starts_at: Inicio
range: Valores
meaning: Significado
field: Campo
holds: Contenido
any_number: Un número
any_text: Unas palabras
any_dice: Dados
each_of: Un valor distinto para {parts}.
empty: nada

change: "{amount} {Track}"
on_part: en {Part}
on_chosen: ({input} a elegir)
no_effect: Sin efecto
choose_one: "Elige una opción:"
roll_on: Tira en {table}
make_roll: "Tirada: {roll}."
pick: elige {count}
free_move: No gasta turno
in_this_book: en este libro
decided: "Decisión:"
why: "Motivo:"

turn: Turno {number}
step: Paso {number}
at_start: Al principio
at_end: Al final
then: Después
new_record: "Se añade a {List}:"
always: Siempre
exactly_when: "{One} si y solo si {Other}"
chance: Probabilidad
chance_of: Probabilidad de {test}
at_least: Al menos
average: Media
odds_of: Probabilidades de {Roll}
other_results: Otros
per_game: Por partida
difference: Diferencia
study_method: "Promedios de {games} partidas simuladas en cada caso; ± es el intervalo de confianza del 95 %."
