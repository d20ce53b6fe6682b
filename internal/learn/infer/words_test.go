package infer_test

import "strings"

type word struct {
	head, pos            string
	senses               []string
	spoken, origin       string
	see, runOn, particle string
}

type lexicon struct {
	lang, title, see string
	front, back      []string // "lead-in|rest"
	words            []word
}

// words reads "head|pos|sense/sense|pronunciation|etymology|reference|run-on", parted by semicolons.
func words(list string, particles map[string]string) (all []word) {
	for item := range strings.SplitSeq(list, ";") {
		f := append(strings.Split(strings.TrimSpace(item), "|"), "", "", "", "")
		all = append(all, word{f[0], f[1], strings.Split(f[2], "/"), f[3], f[4], f[5], f[6], particles[f[1]]})
	}
	return all
}

var english = lexicon{"en", "A Pocket Dictionary", "See",
	[]string{"Scope.|This book gathers the words that a reader meets in a day.", "Spelling.|Where usage is divided, the older form has been preferred.", "Thanks|are due to all who sent in their corrections."},
	[]string{"Licence.|Anyone may copy this work, provided that this notice is kept.", "Warranty.|None is given, whether express or implied."},
	words(`abbey|n.|A house of monks/Its church|ˈæbi|L. abbatia; acorn|n.|The fruit of the oak|ˈeɪkɔːn; amble|v.|To walk at an easy pace|ˈæmbəl|L. ambulare;
arid|adj.|Very dry/Dull|ˈærɪd|L. aridus||aridity; bake|v.|To cook in an oven|beɪk|OE. bacan||baker; barley|n.|A grain used in brewing;
bold|adj.|Without fear|bəʊld|OE. beald||boldness; brook|n.|A small stream|brʊk||river; candle|n.|A stick of wax with a wick|ˈkændəl|L. candela;
carve|v.|To shape with a knife/To slice meat|kɑːv|||carver; cellar|n.|A room under a house|ˈselə; daily|adv.|On every day; damp|adj.|Slightly wet|dæmp||arid|dampness;
dwell|v.|To live in a place|dwel|OE. dwellan; eager|adj.|Full of desire|ˈiːɡə|F. aigre; ember|n.|A glowing coal|ˈembə; fable|n.|A tale with a moral/A lie|ˈfeɪbəl|L. fabula;
fetch|v.|To go and bring back|fetʃ; gently|adv.|In a mild way; grain|n.|The seed of a cereal/The lines in wood|ɡreɪn|L. granum|barley; harbour|n.|A shelter for ships|ˈhɑːbə;
hollow|adj.|Empty inside|ˈhɒləʊ; ice cream|n.|A frozen sweet; idle|adj.|Not working/Lazy|ˈaɪdəl|OE. idel||idleness; jest|v.|To speak in fun|dʒest;
keel|n.|The lowest timber of a ship|kiːl|ON. kjolr; lantern|n.|A case for a light|ˈlæntən|L. lanterna|candle; looking-glass|n.|A mirror; mend|v.|To repair/To get better|mend;
narrow|adj.|Of small width|ˈnærəʊ; often|adv.|Many times|ˈɒfən; orchard|n.|A field of fruit trees|ˈɔːtʃəd; plough|v.|To turn the soil|plaʊ; quiet|adj.|Making no noise|ˈkwaɪət|L. quietus;
river|n.|A large stream|ˈrɪvə|F. riviere|brook; seldom|adv.|Not many times|ˈseldəm||often; spin|v.|To twist into thread/To turn fast|spɪn|||spinner; thatch|n.|A roof of straw|θætʃ;
vale|n.|Low land between hills|veɪl|L. vallis; weave|v.|To make cloth|wiːv|OE. wefan|spin|weaver; yoke|n.|A frame that joins two oxen|jəʊk`, map[string]string{"v.": "to"})}

var german = lexicon{"de", "Kleines Wörterbuch", "Siehe",
	[]string{"Umfang.|Dieses Buch sammelt die Wörter des täglichen Lebens.", "Schreibung.|Im Zweifel wurde die ältere Form gewählt.", "Dank|gebührt allen, die Berichtigungen eingesandt haben."},
	[]string{"Lizenz.|Dieses Werk darf frei vervielfältigt werden.", "Haftung.|Für Irrtümer wird keine Gewähr übernommen."},
	words(`Abend|m.|Ende des Tages; Ähre|f.|Fruchtstand des Getreides; alt|Adj.|reich an Jahren/gebraucht; Apfel|m.|eine runde Frucht; Bach|m.|kleiner Wasserlauf|||Fluss;
Bär|m.|großes Raubtier; Baum|m.|Gewächs mit Stamm; Brot|n.|Gebäck aus Mehl; Dach|n.|Decke eines Hauses; dunkel|Adj.|ohne Licht/unklar; Ei|n.|Gelege eines Vogels; Ernte|f.|das Einbringen der Früchte;
Feder|f.|Teil des Gefieders/Gerät zum Schreiben; Fluss|m.|großer Wasserlauf|||Bach; Gabel|f.|Gerät zum Essen; Garten|m.|Land für Blumen; Hafen|m.|Liegeplatz für Schiffe; Haus|n.|Gebäude zum Wohnen;
hell|Adj.|voller Licht|||dunkel; Insel|f.|Land im Wasser; Jahr|n.|zwölf Monate; Käse|m.|Speise aus Milch; Kerze|f.|Licht aus Wachs; Lamm|n.|junges Schaf; leise|Adj.|kaum hörbar;
Meer|n.|großes Gewässer; Mühle|f.|Anlage zum Mahlen/ein Brettspiel; Nadel|f.|Werkzeug zum Nähen; Ofen|m.|Gerät zum Heizen; Öl|n.|flüssiges Fett; Pferd|n.|ein Reittier; Quelle|f.|Ursprung eines Baches;
Rad|n.|runder Teil des Wagens; Schloss|n.|Vorrichtung zum Sperren/Palast; Straße|f.|befestigter Weg; Tür|f.|Eingang eines Raumes; Ufer|n.|Rand eines Gewässers; Vogel|m.|Tier mit Flügeln; weich|Adj.|leicht zu formen; Zaun|m.|Grenze aus Latten`,
		map[string]string{"m.": "der", "f.": "die", "n.": "das"})}

var polish = lexicon{"pl", "Mały słownik", "Zob.",
	[]string{"Zakres.|Książka zbiera wyrazy używane na co dzień.", "Pisownia.|W razie wątpliwości wybrano formę starszą."},
	[]string{"Licencja.|Utwór wolno kopiować z zachowaniem tej noty."},
	words(`apteka|rz. ż.|sklep z lekami; bać się|cz. ndk.|czuć strach; biały|przym.|koloru śniegu; brzeg|rz. m.|skraj wody/krawędź; chleb|rz. m.|pieczywo z mąki; cichy|przym.|ledwo słyszalny;
czytać|cz. ndk.|poznawać tekst; ćma|rz. ż.|nocny motyl; dach|rz. m.|pokrycie domu; dąb|rz. m.|drzewo liściaste; droga|rz. ż.|pas ziemi do jazdy/podróż; fala|rz. ż.|ruch wody; góra|rz. ż.|wysokie wzniesienie;
grać|cz. ndk.|bawić się; herbata|rz. ż.|napar z liści; igła|rz. ż.|narzędzie do szycia; jasny|przym.|pełen światła/zrozumiały; jeść|cz. ndk.|przyjmować pokarm; klucz|rz. m.|narzędzie do zamka; koń|rz. m.|zwierzę pociągowe;
las|rz. m.|obszar pełen drzew; lód|rz. m.|zamarznięta woda; ładny|przym.|miły dla oka; łąka|rz. ż.|teren porosły trawą; młyn|rz. m.|zakład mielący zboże; mówić|cz. ndk.|używać słów; noc|rz. ż.|czas bez słońca;
ogród|rz. m.|teren z kwiatami; pisać|cz. ndk.|stawiać litery; ptak|rz. m.|zwierzę ze skrzydłami; rzeka|rz. ż.|duży ciek wodny; sól|rz. ż.|biała przyprawa; stary|przym.|mający wiele lat; śnieg|rz. m.|opad zimowy;
trawa|rz. ż.|zielona roślina; ul|rz. m.|dom pszczół; wiatr|rz. m.|ruch powietrza; zamek|rz. m.|warownia/zamknięcie drzwi; źrebak|rz. m.|młody koń; żaba|rz. ż.|płaz bez ogona`, nil)}

var russian = lexicon{"ru", "Краткий словарь", "См.",
	[]string{"Состав.|В книге собраны слова повседневной речи.", "Написание.|В спорных случаях выбрана старая форма."},
	[]string{"Лицензия.|Это произведение разрешено свободно копировать."},
	words(`арбуз|м.|Крупная сладкая ягода; белый|прил.|Цвета снега; берег|м.|Край земли у воды; бросать|гл.|Кидать/Оставлять; ветер|м.|Движение воздуха; вода|ж.|Прозрачная жидкость; гора|ж.|Большая возвышенность;
греть|гл.|Делать тёплым; дверь|ж.|Вход в комнату; дом|м.|Жилое здание/Семья; ёж|м.|Колючий зверёк; ель|ж.|Хвойное дерево; жёлтый|прил.|Цвета песка; зерно|ср.|Семя злака; зима|ж.|Холодное время года;
игла|ж.|Орудие для шитья; ключ|м.|Орудие для замка/Родник; книга|ж.|Печатное издание; лес|м.|Множество деревьев; лить|гл.|Заставлять течь; море|ср.|Большой водоём; мост|м.|Переправа через реку; небо|ср.|Простор над землёй;
новый|прил.|Недавно сделанный; озеро|ср.|Замкнутый водоём|||море; окно|ср.|Проём для света; петь|гл.|Исполнять песню; поле|ср.|Безлесная равнина; река|ж.|Водный поток; ручей|м.|Малый поток|||река; соль|ж.|Белая приправа;
тихий|прил.|Едва слышный/Спокойный; утро|ср.|Начало дня; флаг|м.|Полотнище на древке; хлеб|м.|Выпечка из муки; цветок|м.|Часть растения; читать|гл.|Воспринимать текст; школа|ж.|Учебное заведение; юг|м.|Сторона света; якорь|м.|Груз для стоянки судна`, nil)}

var french = lexicon{"fr", "Petit lexique", "Voir",
	[]string{"Contenu.|Ce livre réunit les mots de la vie courante.", "Orthographe.|En cas de doute, la forme ancienne a été retenue."},
	[]string{"Licence.|Cet ouvrage peut être copié librement."},
	words(`abeille|n. f.|Insecte qui fait le miel; âne|n. m.|Bête de somme/Ignorant; arc-en-ciel|n. m.|Bande de couleurs après la pluie; bâtir|v. tr.|Élever une maison; blanc|adj.|De la couleur du lait; bois|n. m.|Petite forêt/Matière des arbres;
chêne|n. m.|Arbre à glands; clé|n. f.|Pièce qui ouvre une serrure; cuire|v. tr.|Préparer au feu; dormir|v. intr.|Être dans le sommeil; doux|adj.|Agréable au toucher; eau|n. f.|Liquide sans couleur; école|n. f.|Lieu où l'on enseigne;
écrire|v. tr.|Tracer des lettres; encre|n. f.|Liquide pour la plume; été|n. m.|Saison chaude; fleuve|n. m.|Grand cours d'eau|||rivière; froid|adj.|Sans chaleur/Distant; grain|n. m.|Fruit des céréales; herbe|n. f.|Plante des prés;
île|n. f.|Terre entourée d'eau; jardin|n. m.|Terrain cultivé; laine|n. f.|Poil du mouton; lent|adj.|Qui va sans hâte; marcher|v. intr.|Aller à pied/Fonctionner; moulin|n. m.|Machine à moudre; nager|v. intr.|Avancer dans l'eau; neige|n. f.|Pluie gelée en flocons;
œuf|n. m.|Ce que pond la poule; oiseau|n. m.|Animal à plumes; pain|n. m.|Aliment de farine; pomme de terre|n. f.|Tubercule comestible; quai|n. m.|Bord d'un port; rivière|n. f.|Cours d'eau moyen|||fleuve; sec|adj.|Sans humidité;
semer|v. tr.|Mettre en terre; toit|n. m.|Couverture d'une maison; usine|n. f.|Lieu de fabrication; voler|v. intr.|Se mouvoir dans l'air; zèbre|n. m.|Cheval rayé`, nil)}
