<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.dtd">
<source_file URI="d1.sgm" TYPE="text">
<document DOCID="d1">
<entity ID="E0" TYPE="PER" CLASS="SPC">
  <entity_mention ID="E0-1" TYPE="NAM">
    <extent><charseq START="5" END="11">Åse Lie</charseq></extent>
    <head><charseq START="5" END="11">Åse Lie</charseq></head>
  </entity_mention>
</entity>
<entity ID="E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="E1-1" TYPE="NAM">
    <extent><charseq START="23" END="29">Nordlys</charseq></extent>
    <head><charseq START="23" END="29">Nordlys</charseq></head>
  </entity_mention>
</entity>
<entity ID="E2" TYPE="LOC" CLASS="SPC">
  <entity_mention ID="E2-1" TYPE="NAM">
    <extent><charseq START="32" END="39">The Oslo</charseq></extent>
    <head><charseq START="36" END="39">Oslo</charseq></head>
  </entity_mention>
</entity>
<relation ID="R0" TYPE="EMP-ORG" SUBTYPE="Other">
  <rel_entity_arg ENTITYID="E1" ARGNUM="2"/>
  <rel_entity_arg ENTITYID="E0" ARGNUM="1"/>
  <relation_mention ID="R0-1" LDCLEXICALCONDITION="Verbal">
    <rel_mention_arg ENTITYMENTIONID="E1-1" ARGNUM="2"/>
    <rel_mention_arg ENTITYMENTIONID="E0-1" ARGNUM="1"/>
  </relation_mention>
</relation>
<relation ID="R1" TYPE="GPE-AFF" SUBTYPE="Based-In">
  <rel_entity_arg ENTITYID="E2" ARGNUM="2"/>
  <rel_entity_arg ENTITYID="E1" ARGNUM="1"/>
  <relation_mention ID="R1-1" LDCLEXICALCONDITION="Verbal">
    <rel_mention_arg ENTITYMENTIONID="E2-1" ARGNUM="2"/>
    <rel_mention_arg ENTITYMENTIONID="E1-1" ARGNUM="1"/>
  </relation_mention>
</relation>
</document>
</source_file>
