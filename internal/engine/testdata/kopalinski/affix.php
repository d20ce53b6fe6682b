<html><head><meta charset="utf-8"><title>Słownik</title><script>var a = 1;</script></head><body>
<table><tr><td><B>Słownik</B> wyrazów obcych</td><td><B><a href="a.php">A</a></B> <a href="b.php">B</a></td></tr></table>
<p><B>Szukaj:</B> wpisz hasło</p>
<table border=0>
<tr><td width=20>
<A name="7"></A></td><td><B><FONT class="10ptGeorgia">UMBRO-</FONT></B><FONT class="10ptGeorgia"> w złożeniach: cień;cienisty.</FONT></td></tr>
<tr><td width=20></td><td><B><FONT class="10ptGeorgia">umbrator</FONT></B><FONT class="10ptGeorgia"> zob. UMBRO-;nimbo...; ventyk.</FONT></td></tr>
<tr><td width=20></td><td><FONT class="10ptGeorgia">Etym. - - zob. brumal.</FONT></td></tr>
</table>
<table><tr><td><FONT class="10ptGeorgia">Wszelkie prawa zastrzeżone</FONT></td></tr></table>
<p><B>Kontakt</B> z redakcją</p>
</body></html>
