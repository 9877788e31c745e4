#include "io/stops/heading_words.h"

#include <algorithm>
#include <deque>

#include "absl/strings/str_split.h"
#include "re2/re2.h"

#include "core/base/text.h"

namespace zoneroute {
namespace {

// The words on a topic, folded. Beside English they cover the commonest in German, Dutch, French,
// Spanish, Portuguese and Italian. A word that is missing here costs the user a flag.
std::string_view PatternOf(Topic topic) {
  switch (topic) {
    case Topic::kFiller:
      return "at|of|the|in|on|per|de|du|di|1|deliver|delivery|drop|off|dropoff|dest|destination|"
             "customer|cust|client|recipient|stop|visit|job|task|node|site|store|shop|location|"
             "estimated|est|expected|requested|required|preferred|promised|allowed|total|business|"
             "availab.*";
    case Topic::kSpot:
      return "stop|site|location|visit";
    case Topic::kTime:
      return "times?|datetime|hh|mm|ss|24|local|utc|arrive|arrival|complete|appointment|"
             "(?:uhr|liefer)?zeit|tijd|temps|heure|tiempo|hora|tempo|ora";
    case Topic::kSomeTime:
      return ".+(?:time|zeit|tijd|mins|minutes|secs|seconds)|.*tid|.*aika|kesto|czas|čas|doba|süre."
             "*|"
             "время|мин|.*(?:時間|时间|시간).*|分|分钟";
    case Topic::kTimeUnit:
      return "[sh]|secs?|se[ckg][ou]nd.*|mn|mins?|minut.*|hrs?|hours?|std|stunden|heures|horas";
    case Topic::kDate:
      return "date|day|weekday|(?:liefer|lever)?(?:datum|tag|dag)|jour|fecha|d[ií]a";
    case Topic::kDelivery:
      return "deliver|delivery|scheduled|planned|lieferung|levering|livraison|entrega|consegna";
    case Topic::kWindow:
      return "tw|(?:time)?(?:window|slot|frame)s?|.*fenster|.*venster|"
             ".*ffnungszeit.*|cr[ée]neau.*|horaires?|plage|franja|ventana|hor[aá]rios?|janela|"
             "fascia";
    case Topic::kOpening:
      return "starts?|begins?|from|opens?|opening|earliest|early|ready|after|von|ab|beginn|"
             "frühest.*|vanaf|d[ée]but|ouverture|desde|in[ií]cio|apertura|inizio|dalle";
    case Topic::kClosing:
      return "ends?|finish|to|until|till|by|closes?|closing|latest|late|due|before|deadline|"
             "cutoff|bis|ende|spätest.*|tot|fin|fermeture|hasta|cierre|fim|fine|alle";
    case Topic::kNegation:
      return "not";
    case Topic::kService:
      return "service|servicing|svc|dwell|duration|dur|stay|unload.*|handling|onsite|spent|length|"
             ".*dauer|(?:stand|halte|entlade|service|stopp)zeit|aufenthalt.*|.*duur|dur[ée]e|"
             "duraci[oó]n|servicio|duração|durata|sosta";
    case Topic::kRecord:
      return "creat.*|updat.*|modif.*|order.*|placed|booked|booking|import.*|export.*|timestamp|"
             "sync.*|regist.*|last|added|invoice.*|paid|payment|purchase.*|geocod.*|bestell.*|"
             "auftrag.*|erstellt|geändert|commande|cré[ée].*|création|pedido|crea[cd].*";
    case Topic::kLatitude:
      return "lat|latt?itud.*";
    case Topic::kLongitude:
      return "lng|lon|long|longitud.*";
    case Topic::kLatitudeHint:
      return "y|ycoord.*|breite.*|breedte.*";
    case Topic::kLongitudeHint:
      return "x|xcoord.*|länge.*|laenge.*|lengte.*";
    case Topic::kPosition:
      return "geo.*|gps|[ck]oord.*|position|point|wkt|deg|degrees|wgs|84|address";
    case Topic::kOtherPlace:
      return "depot|warehouse|hub|station|origin|source|start|from|pick|pickup|store|restaurant";
    case Topic::kLoad:
      return "loads?|demands?|weight|wt|volume|vol|cube|quantity|qty|units|pieces|items?|parcels?|"
             "packages?|boxes|cartons|cases|crates|pallets?|kgs?|kilos?|lbs?|tons|tonnes|lit(?:er|"
             "re)s|"
             "gallons|cbm|.*gewicht|.*menge|volumen|bedarf|paletten|pakete|kolli|poids|"
             "quantit[éeà]|colis|demande|palettes|peso|cantidad|demanda|carga|bultos";
    case Topic::kPrize:
      return "prizes?|profits?|rewards?|priority|prio|priorit[äéà]t?|prioridad|importance";
    case Topic::kRequired:
      return "must|mandatory|optional|pflicht.*|obligat.*";
    case Topic::kZone:
      return "zone|zona";
    case Topic::kVehicle:
      return "vehicle|van|truck|driver|courier|route|tour|trip|assigned|fahrzeug|fahrer|"
             "v[ée]hicule|chauffeur|tourn[ée]e|veh[ií]culo|conductor|ruta";
    case Topic::kIdentifier:
      return "id|no|.*nr|num|number|ref|reference|code|.*nummer|n[uú]m[eé]ro|c[oó]digo";
    case Topic::kName:
      return "name|alias|company|nom|nombre|nome|naam";
    case Topic::kNotes:
      return "notes?|comments?|remarks?|instructions?|description|memo|message|details|info|"
             "bemerkung.*|hinweis.*|notiz.*|kommentar.*|opmerking.*|commentaires?|remarques?|"
             "notas?|observaci.*|comentarios?";
    case Topic::kUnrelated:
      return "address|house|haus.*|street|apt|apartment|flat|unit|suite|floor|zip.*|post.*|plz|"
             "phone|"
             "tel.*|mobile|price|cost|value|amount|fee|tip|cod|discount|age|rating|score|distance|"
             "km|miles|radius|accuracy|seq.*|rank|index|temp|temperature|elevation|altitude|size|"
             "frequency|count|stock|pct|percent.*|width|height|length|revenue|sales|preis|betrag|"
             "etage|prix|montant|precio|importe|prijs|preço|prezzo|type|level|class|category";
  }
  return "";
}

bool IsOn(Topic topic, std::string_view word) {
  static const std::deque<RE2> kPatterns = [] {
    std::deque<RE2> patterns;
    for (int index = 0; index <= static_cast<int>(Topic::kUnrelated); ++index)
      patterns.emplace_back(PatternOf(static_cast<Topic>(index)));
    return patterns;
  }();
  return RE2::FullMatch(word, kPatterns[static_cast<int>(topic)]);
}

}  // namespace

HeadingWords::HeadingWords(std::string_view heading) {
  static const LazyRE2 kNewWord = {R"((\p{Ll})(\p{Lu})|(\pL)(\d))"};
  static const LazyRE2 kMarks = {R"([^\pL\d]+)"};
  std::string text(heading);
  RE2::GlobalReplace(&text, *kNewWord, R"(\1\3 \2\4)");
  text = FoldId(text);
  RE2::GlobalReplace(&text, *kMarks, " ");
  words_ = absl::StrSplit(text, ' ', absl::SkipEmpty());
}

bool HeadingWords::HasAny(std::initializer_list<Topic> topics) const {
  return std::ranges::any_of(topics, [&](Topic topic) { return Has(topic); });
}

size_t HeadingWords::Find(Topic topic) const {
  const auto is_on_topic = [&](const std::string& word) { return IsOn(topic, word); };
  return std::ranges::find_if(words_, is_on_topic) - words_.begin();
}

bool HeadingWords::Says(std::initializer_list<Topic> topics) const {
  return Has(*topics.begin()) && std::ranges::all_of(words_, [&](const std::string& word) {
           return IsOn(Topic::kFiller, word) ||
                  std::ranges::any_of(topics, [&](Topic topic) { return IsOn(topic, word); });
         });
}

}  // namespace zoneroute
