<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE collection SYSTEM "BioC.dtd">
<collection><document><id>11</id>
<passage><offset>0</offset><text>Åse Lie 😀 founded Nordlys.</text>
<annotation id="T0"><infon key="type">PER</infon><location offset="0" length="8"/><text>Åse Lie</text></annotation>
<annotation id="T1"><infon key="type">ORG</infon><location offset="22" length="7"/><text>Nordlys</text></annotation>
</passage>
<passage><offset>31</offset><text>The Oslo-based firm grew.</text>
<annotation id="T2"><infon key="type">LOC</infon><location offset="35" length="4"/><text>Oslo</text></annotation>
</passage>
<relation id="R0"><infon key="type">founded</infon><node refid="T0" role="Arg1"/><node refid="T1" role="Arg2"/></relation>
<relation id="R1"><infon key="type">based_in</infon><node refid="T1" role="Arg1"/><node refid="T2" role="Arg2"/></relation>
</document></collection>
