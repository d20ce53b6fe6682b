<html><head><meta charset="utf-8"><title>Słownik</title><script>var a = 1;</script></head><body>
<table><tr><td><B>Słownik</B> wyrazów obcych</td><td><B><a href="a.php">A</a></B> <a href="b.php">B</a></td></tr></table>
<p><B>Szukaj:</B> wpisz hasło</p>
<table border=0>
<tr><td width=20>
<A name="7"></A></td><td><B><FONT class="10ptGeorgia">ventofor, ventifor</FONT></B><FONT class="10ptGeorgia"> techn. dmuchawa (ręczna a. nożna (dawn. miech)). </FONT><B><FONT class="10ptGeorgia">vent(o)fon</FONT></B><FONT class="10ptGeorgia"> przest. piszczałka; muz. rejestr organowy </FONT><B><FONT class="10ptGeorgia">ventyk</FONT></B><FONT class="10ptGeorgia"> wiatromierz.</FONT><FONT class="10ptGeorgia"> Etym. - późn.łac. ventifer 'niosący wiatr' z gr. phérein 'nieść'.</FONT></td></tr>
</table>
<table><tr><td><FONT class="10ptGeorgia">Wszelkie prawa zastrzeżone</FONT></td></tr></table>
<p><B>Kontakt</B> z redakcją</p>
</body></html>
