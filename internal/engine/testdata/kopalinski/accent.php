<html><head><meta charset="utf-8"><title>Słownik</title><script>var a = 1;</script></head><body>
<table><tr><td><B>Słownik</B> wyrazów obcych</td><td><B><a href="a.php">A</a></B> <a href="b.php">B</a></td></tr></table>
<p><B>Szukaj:</B> wpisz hasło</p>
<table border=0>
<tr><td width=20>
<A name="7"></A></td><td><B><FONT class="10ptGeorgia">caf</FONT><FONT face="Arial">é</FONT><FONT class="10ptGeorgia"> d'ombre</FONT></B><FONT class="10ptGeorgia"> [wym. kafe dąbr] fr., kawa pita w cieniu, wg przepisu Doyle'a.</FONT></td></tr>
<tr><td width=20></td><td><FONT class="10ptGeorgia">Etym. - fr. 'jw.'</FONT></td></tr>
</table>
<table><tr><td><FONT class="10ptGeorgia">Wszelkie prawa zastrzeżone</FONT></td></tr></table>
<p><B>Kontakt</B> z redakcją</p>
</body></html>
