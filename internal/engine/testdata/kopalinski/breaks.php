<html><head><meta charset="utf-8"><title>Słownik</title><script>var a = 1;</script></head><body>
<table><tr><td><B>Słownik</B> wyrazów obcych</td><td><B><a href="a.php">A</a></B> <a href="b.php">B</a></td></tr></table>
<p><B>Szukaj:</B> wpisz hasło</p>
<table border=0>
<tr><td width=20>
<A name="7"></A></td><td><B><FONT class="10ptGeorgia">brumal 1.</FONT></B><FONT class="10ptGeorgia"> mgła zimowa; </FONT><B><FONT class="10ptGeorgia">2.</FONT></B><FONT class="10ptGeorgia"> żart. katar; med. nieżyt; 3. zob. brumizm.</FONT><br><B><FONT class="10ptGeorgia">brumizm</FONT></B><FONT class="10ptGeorgia">, skłonność do smutku w 2. połowie zimy</FONT><br><FONT class="10ptGeorgia">Etym. - 1. fr. brume 'mgła'; 2. śr.g.nm. brummen 'mruczeć'.</FONT></td></tr>
</table>
<table><tr><td><FONT class="10ptGeorgia">Wszelkie prawa zastrzeżone</FONT></td></tr></table>
<p><B>Kontakt</B> z redakcją</p>
</body></html>
