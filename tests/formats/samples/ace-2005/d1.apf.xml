<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.dtd">
<source_file URI="d1.sgm" TYPE="text">
<document DOCID="d1">
<entity ID="E0" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="E0-1" TYPE="NAM">
    <extent><charseq START="5" END="11">Åse Lie</charseq></extent>
    <head><charseq START="5" END="11">Åse Lie</charseq></head>
  </entity_mention>
</entity>
<entity ID="E1" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="E1-1" TYPE="NAM">
    <extent><charseq START="23" END="29">Nordlys</charseq></extent>
    <head><charseq START="23" END="29">Nordlys</charseq></head>
  </entity_mention>
</entity>
<entity ID="E2" TYPE="LOC" SUBTYPE="Address" CLASS="SPC">
  <entity_mention ID="E2-1" TYPE="NAM">
    <extent><charseq START="32" END="39">The Oslo</charseq></extent>
    <head><charseq START="36" END="39">Oslo</charseq></head>
  </entity_mention>
</entity>
<relation ID="R0" TYPE="ORG-AFF" SUBTYPE="Founder">
  <relation_argument REFID="E1" ROLE="Arg-2"/>
  <relation_argument REFID="E0" ROLE="Arg-1"/>
  <relation_mention ID="R0-1">
    <extent><charseq START="5" END="29">Åse Lie 😀 founded Nordlys</charseq></extent>
    <relation_mention_argument REFID="E1-1" ROLE="Arg-2"/>
    <relation_mention_argument REFID="E0-1" ROLE="Arg-1"/>
  </relation_mention>
</relation>
<relation ID="R1" TYPE="GEN-AFF" SUBTYPE="Org-Location">
  <relation_argument REFID="E2" ROLE="Arg-2"/>
  <relation_argument REFID="E1" ROLE="Arg-1"/>
  <relation_mention ID="R1-1">
    <extent><charseq START="23" END="39">Nordlys. The Oslo</charseq></extent>
    <relation_mention_argument REFID="E2-1" ROLE="Arg-2"/>
    <relation_mention_argument REFID="E1-1" ROLE="Arg-1"/>
  </relation_mention>
</relation>
</document>
</source_file>
